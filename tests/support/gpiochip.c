/* A gpiochip for one process, by LD_PRELOAD, so that real lgpio and our own requests run without one.
   It takes its structures from the kernel's header. A line's file is a pipe of edge events. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define LINES 54
#define BUSY_LINE 27

static int line_of[1024], events[LINES], level[LINES], held[LINES];
unsigned refused; /* the next ioctl with this number fails */
unsigned long long flags_of[LINES];
double first_high, last_high; /* of any output */

static unsigned long long now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1000000000ULL + t.tv_nsec;
}

static void edge(int line, int high, unsigned long long when) {
    struct gpio_v2_line_event event = {.timestamp_ns = when, .offset = line};
    event.id = high ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE;
    level[line] = high;
    if (flags_of[line] & (high ? GPIO_V2_LINE_FLAG_EDGE_RISING : GPIO_V2_LINE_FLAG_EDGE_FALLING))
        (void)!write(events[line], &event, sizeof event);
}

/* A button stays down, also while its line is asked for anew. */
void set_level(int line, int high) {
    held[line] = !high;
    edge(line, high, now());
}

/* The line's file ends, as if its reads failed. */
void hang_up(int line) {
    int file = events[line];
    events[line] = 0; /* first, since the driver asks for the line anew as soon as it ends */
    close(file);
}

void glitch(int line, int micros) {
    unsigned long long end = now();
    edge(line, 0, end - 1000 * micros);
    edge(line, 1, end);
}

int open(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    int mode = va_arg(more, int);
    va_end(more);
    return openat(AT_FDCWD, strncmp(path, "/dev/gpiochip", 13) ? path : "/dev/null", flags, mode);
}
int open64(const char *path, int flags, ...) __attribute__((alias("open")));

static int get_line(struct gpio_v2_line_request *request) {
    int line = request->offsets[0], ends[2];
    errno = line == BUSY_LINE ? EBUSY : EINVAL;
    if (line == BUSY_LINE || request->num_lines != 1 || request->config.num_attrs > 1 || pipe(ends))
        return -1;
    if (events[line]) close(events[line]);
    request->fd = ends[0];
    events[line] = ends[1];
    line_of[ends[0]] = line;
    flags_of[line] = request->config.flags;
    level[line] = !held[line] && (request->config.flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP);
    return 0;
}

int ioctl(int file, unsigned long request, void *argument) {
    struct gpio_v2_line_values *values = argument;
    struct gpio_v2_line_info *info = argument;
    if ((unsigned)request == refused) {
        refused = 0;
        errno = ENOTTY;
        return -1;
    }
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        ((struct gpiochip_info *)argument)->lines = LINES;
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        info->flags = flags_of[info->offset];
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        return get_line(argument);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        values->bits = level[line_of[file]] & values->mask;
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        if ((level[line_of[file]] = values->bits & 1)) {
            last_high = now() / 1e9;
            if (!first_high) first_high = last_high;
        }
        return 0;
    }
    return ((int (*)(int, unsigned long, void *))dlsym(RTLD_NEXT, "ioctl"))(file, request, argument);
}

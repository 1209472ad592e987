/*
 * /dev/i2c-1 for the guest, with a display at 0x3C. The kernel's own i2c-stub takes no plain writes.
 * Each write goes to QEMU's debug port as two bytes of length and the data, for the test to draw.
 */
#include <linux/i2c.h>
#include <linux/init.h>
#include <linux/io.h>

#define DISPLAY 0x3c
#define DEBUG_PORT 0xe9

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		if (message->addr != DISPLAY)
			return -EREMOTEIO;
		if (message->flags & I2C_M_RD) {
			memset(message->buf, 0, message->len);
			continue;
		}
		outsb(DEBUG_PORT, &message->len, 2);
		outsb(DEBUG_PORT, message->buf, message->len);
	}
	return count;
}

static u32 abilities(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .name = "display", .nr = 1, .algo = &algorithm };

static int __init add_bus(void)
{
	return i2c_add_numbered_adapter(&bus);
}
device_initcall(add_bus);

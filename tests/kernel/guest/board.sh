#!/bin/sh
# Gives the guest what a Pi and its surroundings have, early in each boot.
set -eu

# The header's pins, and the two files by which the program and gpiozero know a Pi 4.
mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
chip=/sys/kernel/config/gpio-sim/header
mkdir -p $chip/bank0
echo 54 >$chip/bank0/num_lines
echo 1 >$chip/live
mount -t tmpfs -o mode=755 none /sys/firmware
mkdir -p /sys/firmware/devicetree/base
printf 'Raspberry Pi 4 Model B Rev 1.4\0' >/sys/firmware/devicetree/base/model
printf 'Revision\t: c03114\n' >/run/cpuinfo
mount --bind /run/cpuinfo /proc/cpuinfo

# A phone with the second radio, and the visitor centre's network on a cable.
ip netns add phone
iw phy phy1 set netns name phone
ip netns add centre
ip link add eth0 type veth peer name wall netns centre
ip -n centre address add 192.0.2.1/24 dev wall
ip -n centre link set wall up

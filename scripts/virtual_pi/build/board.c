// SPDX-License-Identifier: MIT
/*
 * A Pi's header for a PC's kernel: a GPIO chip with interrupts, and I2C bus 1 with a panel at 0x3C.
 * Their far end is the runner, on COM2. No process is in between, so the panel is heard to the
 * moment of power-off.
 *
 *   to the runner:    length (2 bytes, little-endian), then the bytes of one I2C write
 *   from the runner:  GPIO number, level, and the milliseconds to keep it. An empty write
 *                     says when they are over.
 */
#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/serial_reg.h>

#define COM2 0x2f8
#define PANEL 0x3c
#define NAME "pinctrl-bcm2835"

static unsigned long levels = ~0UL, outputs; /* an open switch reads high */

static int get(struct gpio_chip *chip, unsigned int pin) { return test_bit(pin, &levels); }
static void set(struct gpio_chip *chip, unsigned int pin, int level) { assign_bit(pin, &levels, level); }
static int direction(struct gpio_chip *chip, unsigned int pin) { return !test_bit(pin, &outputs); }
static int input(struct gpio_chip *chip, unsigned int pin) { clear_bit(pin, &outputs); return 0; }
static int output(struct gpio_chip *chip, unsigned int pin, int level)
{
	set_bit(pin, &outputs);
	set(chip, pin, level);
	return 0;
}

static void no_mask(struct irq_data *irq) {}
static int any_edge(struct irq_data *irq, unsigned int type) { return 0; }
static const struct irq_chip edges = {
	.name = NAME, .flags = IRQCHIP_IMMUTABLE,
	.irq_mask = no_mask, .irq_unmask = no_mask, .irq_set_type = any_edge,
};
static struct gpio_chip header = {
	.label = NAME, .base = -1, .ngpio = 54, .get = get, .set = set,
	.get_direction = direction, .direction_input = input, .direction_output = output,
	.irq.handler = handle_simple_irq,
};

static void send(u8 byte)
{
	while (!(inb(COM2 + UART_LSR) & UART_LSR_THRE))
		msleep(1);
	outb(byte, COM2 + UART_TX);
}

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		if (message->addr != PANEL || message->flags & I2C_M_RD)
			return -EREMOTEIO;
		send(message->len);
		send(message->len >> 8);
		for (int i = 0; i < message->len; i++)
			send(message->buf[i]);
	}
	return count;
}

static u32 abilities(struct i2c_adapter *adapter) { return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; }
static const struct i2c_algorithm wire = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .name = "bcm2835 (i2c@7e804000)", .nr = 1, .algo = &wire };

static u8 receive(void)
{
	while (!(inb(COM2 + UART_LSR) & UART_LSR_DR))
		msleep(10);
	return inb(COM2 + UART_RX);
}

static int work_the_knob(void *unused)
{
	for (;;) {
		u8 pin = receive(), level = receive(), milliseconds = receive();

		if (level != get(&header, pin)) {
			set(&header, pin, level);
			generic_handle_domain_irq_safe(header.irq.domain, pin);
		}
		msleep(milliseconds);
		i2c_transfer(&bus, &(struct i2c_msg){ .addr = PANEL }, 1);
	}
	return 0;
}

static int probe(struct platform_device *device)
{
	header.parent = bus.dev.parent = &device->dev;
	gpio_irq_chip_set_chip(&header.irq, &edges);
	outb(UART_FCR_ENABLE_FIFO | UART_FCR_TRIGGER_14, COM2 + UART_FCR);
	return gpiochip_add_data(&header, NULL) ?: i2c_add_numbered_adapter(&bus) ?:
	       PTR_ERR_OR_ZERO(kthread_run(work_the_knob, NULL, "knob"));
}

static struct platform_driver driver = { .driver.name = NAME };

static int __init start(void)
{
	return PTR_ERR_OR_ZERO(platform_create_bundle(&driver, probe, NULL, 0, NULL, 0));
}
module_init(start);
MODULE_DESCRIPTION("The header of appledial's virtual Pi");
MODULE_LICENSE("Dual MIT/GPL");

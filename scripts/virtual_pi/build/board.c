// SPDX-License-Identifier: MIT
/*
 * A Pi's header for a PC's kernel: a GPIO chip with interrupts, I2C bus 1 with a panel at 0x3C, and
 * SPI bus 0. Their far end is the runner, on COM2. No process is in between, so the panel is heard
 * to the moment of power-off.
 *
 *   to the runner:    a kind of report (below), a length (2 bytes, little-endian), and that many bytes
 *   from the runner:  GPIO number, level, and the milliseconds to keep it
 */
#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/platform_device.h>
#include <linux/serial_reg.h>
#include <linux/spi/spi.h>

#define COM2 0x2f8
#define PANEL 0x3c
#define NAME "pinctrl-bcm2835"

enum kind {
	I2C_WRITE = 'I',
	SPI_WRITE = 'S',
	OUTPUT = 'O',    /* GPIO number, level */
	STEP_DONE = 'D', /* the runner's milliseconds are over */
};

static void send(u8 byte)
{
	while (!(inb(COM2 + UART_LSR) & UART_LSR_THRE))
		msleep(1);
	outb(byte, COM2 + UART_TX);
}

static DEFINE_MUTEX(reporting);

static void report(enum kind kind, const u8 *bytes, u16 length)
{
	mutex_lock(&reporting);
	send(kind);
	send(length);
	send(length >> 8);
	for (int i = 0; i < length; i++)
		send(bytes[i]);
	mutex_unlock(&reporting);
}

static unsigned long levels = ~0UL, outputs; /* an open switch reads high */

static int get(struct gpio_chip *chip, unsigned int pin) { return test_bit(pin, &levels); }
static void set(struct gpio_chip *chip, unsigned int pin, int level)
{
	u8 change[] = { pin, !!level };

	assign_bit(pin, &levels, level);
	report(OUTPUT, change, sizeof(change));
}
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

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		if (message->addr != PANEL || message->flags & I2C_M_RD)
			return -EREMOTEIO;
		report(I2C_WRITE, message->buf, message->len);
	}
	return count;
}

static u32 abilities(struct i2c_adapter *adapter) { return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; }
static const struct i2c_algorithm wire = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .name = "bcm2835 (i2c@7e804000)", .nr = 1, .algo = &wire };

static int shift_out(struct spi_controller *spi, struct spi_device *device, struct spi_transfer *transfer)
{
	if (transfer->tx_buf)
		report(SPI_WRITE, transfer->tx_buf, transfer->len);
	return 0;
}

/* No driver takes spi0.0 until guest/dtparam gives it to spidev. */
static int add_spi(struct device *parent)
{
	struct spi_controller *spi = spi_alloc_host(parent, 0);
	struct spi_board_info ce0 = { .modalias = "ce0", .max_speed_hz = 125000000 };

	if (!spi)
		return -ENOMEM;
	spi->bus_num = 0;
	spi->num_chipselect = 1;
	spi->mode_bits = SPI_CPOL | SPI_CPHA | SPI_CS_HIGH | SPI_NO_CS;
	spi->transfer_one = shift_out;
	return spi_register_controller(spi) ?: spi_new_device(spi, &ce0) ? 0 : -ENODEV;
}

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
			assign_bit(pin, &levels, level);
			generic_handle_domain_irq_safe(header.irq.domain, pin);
		}
		msleep(milliseconds);
		report(STEP_DONE, NULL, 0);
	}
	return 0;
}

static int probe(struct platform_device *device)
{
	header.parent = bus.dev.parent = &device->dev;
	gpio_irq_chip_set_chip(&header.irq, &edges);
	outb(UART_FCR_ENABLE_FIFO | UART_FCR_TRIGGER_14, COM2 + UART_FCR);
	return gpiochip_add_data(&header, NULL) ?: i2c_add_numbered_adapter(&bus) ?:
	       add_spi(&device->dev) ?: PTR_ERR_OR_ZERO(kthread_run(work_the_knob, NULL, "knob"));
}

static struct platform_driver driver = { .driver.name = NAME };

static int __init start(void)
{
	return PTR_ERR_OR_ZERO(platform_create_bundle(&driver, probe, NULL, 0, NULL, 0));
}
module_init(start);
MODULE_DESCRIPTION("The header of appledial's virtual Pi");
MODULE_LICENSE("Dual MIT/GPL");

# Run by the first process, with the card on /card. It makes Debian on a PC pass for Pi OS on a Pi.

if [ ! -e /card/boot/firmware ]; then
    cp -r /lib/modules /card/usr/lib/
    cp /share/lgpio.deb /share/flash.sh /card/tmp/
    chroot /card sh -eu /tmp/flash.sh
fi
cp /share/surroundings /share/phone.py /card/usr/local/sbin/
cp /share/dtparam /share/raspi-config /card/usr/local/bin/
for home in root home/pi; do install -D -m 644 /share/key.pub /card/$home/.ssh/authorized_keys; done

mount -t proc proc /card/proc
mount -t sysfs sys /card/sys
if grep -q '^dtparam=spi=on' /card/boot/firmware/config.txt; then
    chroot /card /usr/local/bin/dtparam spi=on
fi
mount -t tmpfs firmware /card/sys/firmware
mkdir -p /card/sys/firmware/devicetree/base
printf 'Raspberry Pi Zero 2 W Rev 1.0\0' >/card/sys/firmware/devicetree/base/model
(cat /card/proc/cpuinfo && printf 'Revision\t: 902120\n') >/card/sys/firmware/cpuinfo
mount --bind /card/sys/firmware/cpuinfo /card/proc/cpuinfo

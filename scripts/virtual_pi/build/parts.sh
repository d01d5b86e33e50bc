#!/bin/sh
# Runs in a throwaway Trixie with compilers, and leaves in /parts what Debian does not ship.
set -eu
cd /build
kernel=$(ls /lib/modules)
mkdir -p /parts initrd/bin

echo 'obj-m := board.o' >Kbuild
make -C "/lib/modules/$kernel/build" M=/build modules
cp board.ko "/lib/modules/$kernel/"
depmod "$kernel"
# Only the modules in use, unpacked: an emulated processor is slow at xz.
modprobe -S "$kernel" --show-depends -a $(cat modules) | awk '$1 == "insmod" { print $2 }' |
    sort -u | xargs cp --parents -t initrd
cp --parents -t initrd /lib/modules/"$kernel"/modules.builtin* "/lib/modules/$kernel/modules.order"
find initrd -name '*.xz' -exec unxz {} +
depmod -b initrd "$kernel"
cp /bin/busybox initrd/bin/
install init initrd/
(cd initrd && find . | busybox cpio -o -H newc) >/parts/initrd
cp /boot/vmlinuz-* /parts/kernel

# Pi OS has python3-lgpio, and Debian has not. PyPI has a wheel only for Bookworm's Python.
tar xf lgpio-*.tar.gz
(cd lgpio-*/ && PYPI=1 CFLAGS=-std=gnu11 python3 setup.py build --build-lib ../trixie)
python3 -m zipfile -e lgpio-*.whl bookworm
for system in bookworm trixie; do
    install -D -m 644 -t "deb-$system/usr/lib/python3/dist-packages" $system/*lgpio*.so $system/lgpio.py
    mkdir "deb-$system/DEBIAN"
    printf '%s\n' 'Package: python3-lgpio' 'Version: 0.2.2' 'Architecture: amd64' \
        'Maintainer: appledial' 'Description: lgpio' >"deb-$system/DEBIAN/control"
    dpkg-deb --root-owner-group --build "deb-$system" "/parts/lgpio-$system.deb"
done

# Run once on a new card: what Pi OS has that Debian has not, and what Raspberry Pi Imager sets.
export PATH=/usr/sbin:/usr/bin
put() { mkdir -p "$(dirname "$1")" && cat >"$1" && chmod "${2:-644}" "$1"; }

dpkg -i /tmp/lgpio.deb
put /boot/firmware/config.txt <<'END'
#dtparam=i2c_arm=on
#dtparam=spi=on
[cm4]
otg_mode=1
[all]
END
echo 'console=serial0,115200 console=tty1 rootwait' | put /boot/firmware/cmdline.txt
put /usr/local/bin/dpkg 755 <<'END'
#!/bin/sh
[ "$*" = --print-architecture ] && echo arm64 || exec /usr/bin/dpkg "$@"
END
echo 'alias dwc2 dummy_hcd' | put /etc/modprobe.d/pi.conf
echo 'options mac80211_hwsim radios=3' >>/etc/modprobe.d/pi.conf
put /etc/udev/rules.d/99-com.rules <<'END'
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
SUBSYSTEM=="spidev", GROUP="spi", MODE="0660"
END
for group in gpio i2c spi; do groupadd -f --system $group; done

echo raspberrypi >/etc/hostname
echo '127.0.0.1 localhost raspberrypi' >/etc/hosts
: >/etc/resolv.conf
useradd --create-home --groups sudo,dialout,gpio,i2c,spi pi
echo 'pi ALL=(ALL) NOPASSWD: ALL' | put /etc/sudoers.d/pi 440

# The home Wi-Fi, as Imager leaves it: in netplan on Trixie, and in a keyfile on Bookworm.
if [ -e /usr/sbin/netplan ]; then
    uuid=5d1c7a52-0b8e-3c41-9f06-2a7e64c3b9d8
    put /etc/netplan/90-NM-$uuid.yaml 600 <<END
network:
  version: 2
  wifis:
    wlan0:
      renderer: NetworkManager
      match: {}
      dhcp4: true
      access-points:
        "Orchard":
          auth: {key-management: "psk", password: "bramley apples"}
          networkmanager: {uuid: "$uuid", name: "netplan-wlan0-Orchard"}
END
else
    put /etc/NetworkManager/system-connections/preconfigured.nmconnection 600 <<'END'
[connection]
id=preconfigured
type=wifi
[wifi]
ssid=Orchard
[wifi-security]
key-mgmt=wpa-psk
psk=bramley apples
END
fi

# cloud-init looks at no network, as on Pi OS. It is slow, so it is off until a check wants it.
put /etc/cloud/cloud.cfg.d/99-pi.cfg <<'END'
datasource_list: [NoCloud]
datasource: {NoCloud: {user-data: "#cloud-config\n{}", meta-data: {instance-id: pi}}}
network: {config: disabled}
cloud_init_modules: []
cloud_config_modules: []
cloud_final_modules: []
END
touch /etc/cloud/cloud-init.disabled

put /etc/systemd/system/surroundings.service <<'END'
[Unit]
Before=NetworkManager.service
[Service]
Type=oneshot
RuntimeDirectory=sshd
ExecStart=/usr/local/sbin/surroundings lay-out
RemainAfterExit=yes
[Install]
WantedBy=multi-user.target
END
systemctl enable surroundings.service
systemctl mask proc-sys-fs-binfmt_misc.automount systemd-binfmt.service \
    ssh.service getty@.service serial-getty@.service apt-daily.timer apt-daily-upgrade.timer
sync

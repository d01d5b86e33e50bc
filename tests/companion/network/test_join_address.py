import pytest

from appledial.network.join_address import best_address


@pytest.mark.parametrize(
    ("interfaces", "best"),
    [
        ([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "10.0.0.5")], "10.0.0.5"),
        ([("eth0", "192.168.1.9"), ("wlan0", "10.42.0.1")], "10.42.0.1"),
        ([("Hyper-V Virtual Adapter", "172.20.0.1"), ("Intel Wi-Fi 6", "10.1.1.2")], "10.1.1.2"),
        ([("wlan0", "169.254.3.3"), ("eth0", "10.0.0.5")], "10.0.0.5"),
        ([], "127.0.0.1"),
    ],
)
def test_the_join_address_is_one_that_a_phone_can_reach(interfaces, best):
    assert best_address(interfaces) == best

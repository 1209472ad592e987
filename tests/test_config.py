import re
from pathlib import Path

import msgspec
import pytest

from companion.config import Config, ConfigError, load_config
from hardware.config import check_pins
from hardware.part import KEYS

PAGE = Path(__file__).parent.parent / "docs/builders/config.md"
TEXT = '# Šťastný stůl\n[display]\ndriver = "sh1106"\naddress = 0x3D\n[buttons.pins]\n0 = 27\n'


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "table.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_config(path)

    return load


def test_the_defaults_work(load):
    config = load_config(None)
    check_pins(config)
    assert config == load("") == Config()
    assert tuple(config.buttons.pins.by_key()) == KEYS
    assert (config.web.host, config.web.port) == ("127.0.0.1", 8017)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_it_loads_however_an_editor_saved_it(load, encoding, newline):
    config = load(TEXT.replace("\n", newline).encode(encoding))
    assert (config.display.driver, config.display.address) == ("sh1106", 0x3D)
    assert (config.buttons.pins.zero, config.buttons.pins.ok) == (27, 25)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[dispaly]", "unknown key dispaly; did you mean display?"),
        ("[display]\ndrivr = 1", "unknown key display.drivr; did you mean display.driver?"),
        ("[web]\nPort = 1", "did you mean web.port?"),
        ("rotate = 180", "did you mean display.rotate?"),
        ("[buttons]\nok = 4", "did you mean buttons.pins.ok?"),
        ("[buzzer]\nvolume = 3", "unknown key buzzer.volume; the keys there are kind, pin"),
        ("[lights]\ndails = 3", "did you mean lights.dials?"),
        ("[lights]\ndials = 99", "lights.dials must be from"),
        ('[web]\nport = "80"', "web.port: Expected a whole number, got text in quotes"),
        ("[web]\nport = 70000", "web.port: Expected a whole number <= 65535"),
        ("[web.port]\nx = 1", "web.port: Expected a whole number, got a section"),
        ('[web]\nnames = "pi"', "web.names: Expected a list"),
        ("display = 3", "display: Expected a section"),
        ("[buzzer]\npin = true", "buzzer.pin: Expected a whole number"),
        ("[buttons]\nhold_seconds = nan", "buttons.hold_seconds"),
        ("[display]\nrotate = 90", "display.rotate: 90 is not one of 0, 180"),
        ('[display]\ndriver = "lcd"', "'lcd' is not one of 'sh1106', 'ssd1306', 'ssd1309'"),
        ("[buttons.pins]\nok = 2", "buttons.pins.ok: GPIO 2 is reserved for I2C"),
        ("[buttons.pins]\nok = 37", "buttons.pins.ok: there is no GPIO 37"),
        ("[buttons.pins]\nok = 5", "buttons.pins.0 and buttons.pins.ok are both on GPIO 5"),
        ("[buzzer]\npin = 26", "back and buzzer.pin are both on GPIO 26 (free pins: 4, 7, 8, 9,"),
        ("[display]\ndriver = sh1106", "line 2, column 10): 'driver = sh1106'"),
        ("a = [", "is not valid TOML"),
        pytest.param("a = " + "[" * 5000, "is not valid TOML", id="deep"),
        pytest.param("#" * 200_000, "is over 100 kB", id="huge"),
    ],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(ConfigError, match=r"table\.toml: .*" + re.escape(message)):
        load(text)


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(ConfigError, match=r"none\.toml: cannot be read"):
        load_config(tmp_path / "none.toml")


def test_without_a_buzzer_its_pin_is_free(load):
    assert load('[buzzer]\nkind = "none"\n[buttons.pins]\nok = 18').buttons.pins.ok == 18


def test_the_manual_gives_every_key_with_its_default(load):
    defaults = re.findall(r"```toml\n(.*?)```", PAGE.read_text(), re.DOTALL)[-1]
    assert load(defaults) == Config()
    for section in ("buttons", "display", "buzzer", "gpio", "web"):
        for key in msgspec.to_builtins(getattr(Config(), section)):
            assert re.search(rf"\b{key}( =|\])", defaults), f"{section}.{key}"

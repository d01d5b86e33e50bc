# The one source of the diagram, the header map, the pin table and the parts list.
# After a change, run: python -m hardware.wiring

options:
  fontname: DejaVu Sans
  color_mode: full
  mini_bom_mode: false

tweak:
  override:
    graph: {ranksep: "2.6", nodesep: "0.15", pad: "0.3"}

connectors:
  Pi:
    type: Raspberry Pi Zero 2 W
    subtype: with header soldered
    show_pincount: false
    bgcolor_title: "#cdebd3"
    # Header numbers, grouped by what they serve so that no wires cross in the diagram.
    pins: [9, 1, 5, 3, 11, 13, 17, 14, 15, 20, 33, 34, 6, 8, 10]
    pinlabels:
      [GND, 3V3, GPIO3, GPIO2, GPIO17, GPIO27, 3V3, GND, GPIO22, GND, GPIO13, GND, GND, GPIO14, GPIO15]
    notes: |
      Left: BCM name. Right: header pin.
      3.3 V only. Pins 2 and 4 stay empty.

  OLED:
    type: 128 x 64 I2C OLED, 1.3"
    subtype: SH1106 or SSD1306
    show_pincount: false
    bgcolor_title: "#cdebd3"
    pins: [GND, VCC, SCL, SDA]
    notes: |
      Go by the printed labels:
      some modules swap GND and VCC.

  Knob:
    type: KY-040 rotary encoder
    subtype: or a bare EC11 with a switch
    show_pincount: false
    bgcolor_title: "#cdebd3"
    pins: [CLK, DT, +, GND, SW]
    notes: |
      Go by the printed labels:
      the module's order is not this one.

  Button:
    type: Momentary push button
    subtype: normally open, 7 mm thread
    show_pincount: false
    bgcolor_title: "#e6e6e6"
    pins: [one leg, other leg]
    notes: Optional

  Piezo:
    type: Passive piezo sounder
    subtype: 12 mm
    show_pincount: false
    bgcolor_title: "#e6e6e6"
    pins: [+, "-"]
    notes: Optional

  Adapter:
    type: USB serial adapter
    subtype: 3.3 V logic, for a UART link
    show_pincount: false
    bgcolor_title: "#e6e6e6"
    pins: [GND, RX, TX]
    notes: Optional

cables:
  W1: &jumpers
    category: bundle
    type: Jumper wire, female to female, 20 cm
    show_name: false
    show_wirecount: false
    colors: [BK, RD, YE, BU]
  W2:
    <<: *jumpers
    colors: [GN, WH, RD, BK, VT]
  W3:
    <<: *jumpers
    colors: [VT, BK]
    notes: Splice the violet wire into the knob's.
  W4:
    <<: *jumpers
    colors: [OG, BK]
    additional_components:
      - type: 330 Ω resistor, in the orange wire
  W5:
    <<: *jumpers
    colors: [BK, GY, BN]

connections:
  - - Pi: [9, 1, 5, 3]
    - W1: [1-4]
    - OLED: [GND, VCC, SCL, SDA]
  - - Pi: [11, 13, 17, 14, 15]
    - W2: [1-5]
    - Knob: [CLK, DT, +, GND, SW]
  - - Pi: [15, 20]
    - W3: [1-2]
    - Button: [one leg, other leg]
  - - Pi: [33, 34]
    - W4: [1-2]
    - Piezo: [+, "-"]
  - - Pi: [6, 8, 10]
    - W5: [1-3]
    - Adapter: [GND, RX, TX]

# Here a designator says which build needs the item.
additional_bom_items:
  - {designators: Every dial, qty: 1, description: "microSD card, 8 GB or more"}
  - {designators: Tethered, qty: 1, description: "Micro-USB cable that carries data, 2 m"}
  - designators: Standalone
    qty: 1
    description: "USB power bank, 5 V at 2 A or more, up to 92 x 60 x 22 mm (the size of an Anker PowerCore 10000)"
  - designators: Standalone
    qty: 1
    description: "USB-A to micro-USB cable, 15 to 20 cm, best with a right-angle USB-A plug"
  - {designators: Apple, qty: 13, description: "Self-tapping screw, M2.5 x 10, pan head"}
  - {designators: Apple, qty: 1, description: "Cable tie, 2.5 mm wide"}
  - {designators: Apple, qty: 1, description: "Scrap of double-sided foam tape, 0.5 mm thick"}
  - {designators: Book, qty: 11, description: "Self-tapping screw, M2.5 x 10, pan head"}

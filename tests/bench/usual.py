"""usual.py CHIP BUTTON LAMP: the usual choice, libgpiod's binding and pygame's mixer."""

import array
import sys

import gpiod
import pygame.mixer
from gpiod.line import Bias, Direction, Edge, Value

chip, button, lamp = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
pygame.mixer.init()
note = pygame.mixer.Sound(buffer=array.array("h", [9000] * 106 + [-9000] * 106) * 60)
lines = gpiod.request_lines(chip, consumer="usual", config={
    button: gpiod.LineSettings(edge_detection=Edge.BOTH, bias=Bias.PULL_UP, active_low=True),
    lamp: gpiod.LineSettings(direction=Direction.OUTPUT),
})
while True:
    for event in lines.read_edge_events():
        pressed = event.event_type == event.Type.RISING_EDGE
        lines.set_value(lamp, Value.ACTIVE if pressed else Value.INACTIVE)
        if pressed:
            note.play()

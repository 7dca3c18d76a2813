extends Sprite2D
## Keeps the picture's clock. A shader's own has only 32 bits, and jumps back every hour.

const SECONDS = @SECONDS@
const ROWS = @ROWS@

## Seconds into the loop. Set it to jump.
@export var time := 0.0
## 0 holds the picture still, and a negative speed runs it backwards.
@export var speed := 1.0


func _process(delta: float) -> void:
	time = fposmod(time + delta * speed, SECONDS)
	# The thousandth keeps rounding from putting the start of a row in the row before.
	material.set_shader_parameter("row", float(int(time / SECONDS * ROWS + 0.001) % ROWS))

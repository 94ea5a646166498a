class_name HighScore
extends Score

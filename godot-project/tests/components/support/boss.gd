class_name PartBoss
extends PartEnemy

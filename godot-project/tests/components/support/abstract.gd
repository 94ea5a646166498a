@abstract class_name PartAbstract
extends Node

@icon("icons/component.svg")
class_name HeirloomComponent
extends Node
## A base for components that use each other with no markers.
##
## In a script that extends this, a variable whose class also extends it is filled with the sibling
## of that class, as if marked [constant Heirloom.SIBLING], unless it is exported or its name starts
## with [code]_[/code]. Then the script's [code]_loaded()[/code] is called.[br][br]
## Any node can be a component. One that needs another base class, such as [Area2D], uses markers.

# This is a script because a node of an extension's class takes several times as long to create.

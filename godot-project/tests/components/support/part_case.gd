class_name PartCase
extends TreeCase
## Builds entities. A hitbox needs a sibling health, and a shield is a kind of health.


func new_health(node_name := "Health"):
	return named(PartHealth.new(), node_name)


func new_hitbox(node_name := "Hitbox"):
	return named(PartHitbox.new(), node_name)


## An entity outside the tree.
func new_enemy(parts := [], node_name := "Enemy"):
	return nest(named(PartEnemy.new(), node_name), parts)


## An entity on the stage.
func spawn(parts := [], node_name := "Enemy"):
	return add(stage, new_enemy(parts, node_name))


func sibling(declaration: String, options := "") -> String:
	return marked("SIBLING", declaration, options)


func child(declaration: String, options := "") -> String:
	return marked("CHILD", declaration, options)


func ancestor(declaration: String, options := "") -> String:
	return marked("ANCESTOR", declaration, options)

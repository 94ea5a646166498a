extends Node
## A component that is not the one looked for.

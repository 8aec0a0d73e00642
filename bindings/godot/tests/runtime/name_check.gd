extends IsNamed
## A base without a `class_name`, which is no node itself.

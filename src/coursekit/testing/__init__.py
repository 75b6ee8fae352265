"""What happens inside pytest: the plugin, the guard and the explanations."""

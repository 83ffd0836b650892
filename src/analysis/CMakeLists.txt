runir_component(analysis DEPS runir_lower)

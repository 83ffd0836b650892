runir_component(dialects DEPS runir_analysis)

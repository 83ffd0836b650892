runir_component(made_up DEPS runir_analysis)

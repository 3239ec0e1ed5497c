"""The five stages, the models behind them, and the workers that run them."""

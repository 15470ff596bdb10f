"""The paper's dueling DQN."""

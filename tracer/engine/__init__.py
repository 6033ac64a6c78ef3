"""What a method yields, and the drivers that run one."""

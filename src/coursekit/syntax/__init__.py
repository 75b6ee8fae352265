"""What Python source says, read without running it. `index.Module` is the way in."""

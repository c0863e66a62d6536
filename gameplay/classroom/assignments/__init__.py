"""What every session has, in class or at home: its settings, its tables and who came."""

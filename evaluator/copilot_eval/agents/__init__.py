"""The agents that can be measured, behind one interface."""

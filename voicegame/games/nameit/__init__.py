"""Name It!"""

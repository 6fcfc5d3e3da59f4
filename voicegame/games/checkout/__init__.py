"""Check Out!"""

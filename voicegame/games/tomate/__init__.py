"""Alles Tomate!"""

"""The blackjack course, one package a stage."""

name: starter
model: gemini-3.5-flash
instruction: Suggest a starter for the season.
output_key: dish

name: dessert
model: gemini-3.5-flash
instruction: Suggest a dessert for the season.
output_key: dish
temperature: 0.9

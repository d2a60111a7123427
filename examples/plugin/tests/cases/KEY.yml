a built-in rule on the in-house format:
  bot.yml: |
    acme_bot: {name: clerk, brief: Help., «turn»: 3}
  message: did you mean `turns`?

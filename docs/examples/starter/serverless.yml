service: my-games
provider: aws
plugins: [parlour/plugin, serverless-offline]

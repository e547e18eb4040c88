service: club
provider: aws
plugins: [parlour/plugin, serverless-offline]

service: parlour

plugins:
  - ./lib/cli/checkout/plugin.js
  - serverless-offline

params:
  default:
    tableOnRemoval: Retain
  dev:
    tableOnRemoval: Delete

provider:
  name: aws
  runtime: nodejs24.x
  architecture: arm64
  memorySize: 1024
  # Room for a few DynamoDB calls that each give up after 2.5 seconds, so that the function says 503 itself.
  timeout: 15
  versionFunctions: false
  logRetentionInDays: ${env:PARLOUR_LOG_DAYS, 30}
  # Taken from the shell that deploys. Empty means the default; docs/deploying.md lists them.
  environment:
    PARLOUR_STAGE: ${sls:stage}
    PARLOUR_TABLE: !Ref Table
    PARLOUR_SOCKET_URL: &socketUrl !Sub wss://${WebsocketsApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/${sls:stage}
    PARLOUR_SOCKET_ENDPOINT: !Sub https://${WebsocketsApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/${sls:stage}
    PARLOUR_LOG: json
    PARLOUR_QUOTAS: 'on'
    PARLOUR_SIGNUPS_PER_HOUR: ${env:PARLOUR_SIGNUPS_PER_HOUR, ''}
    PARLOUR_GAMES_PER_HOUR: ${env:PARLOUR_GAMES_PER_HOUR, ''}
    PARLOUR_RETENTION_DAYS: ${env:PARLOUR_RETENTION_DAYS, ''}
    PARLOUR_ORIGINS: ${env:PARLOUR_ORIGINS, ''}
    PARLOUR_GUESTS: ${env:PARLOUR_GUESTS, ''}
    PARLOUR_OIDC_ISSUER: ${env:PARLOUR_OIDC_ISSUER, ''}
    PARLOUR_OIDC_AUDIENCE: ${env:PARLOUR_OIDC_AUDIENCE, ''}
    PARLOUR_OIDC_JWKS_URL: ${env:PARLOUR_OIDC_JWKS_URL, ''}

# Each zip holds one bundle and nothing else.
package:
  individually: true
  excludeDevDependencies: false
  patterns: ['!**']

custom:
  serverless-offline:
    host: 127.0.0.1
    httpPort: 3000
    websocketPort: 3001
    lambdaPort: 0
    useInProcess: true
    # Browsers send every local app's cookies to every port, and one odd cookie would fail each request.
    disableCookieValidation: true

functions:
  roll:
    handler: dist/functions/moves/roll.handler
    package: { patterns: [dist/functions/moves/roll.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/moves/roll']
  hold:
    handler: dist/functions/moves/hold.handler
    package: { patterns: [dist/functions/moves/hold.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/moves/hold']
  drawCard:
    handler: dist/functions/moves/drawCard.handler
    package: { patterns: [dist/functions/moves/drawCard.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/moves/drawCard']
  drawCardFromDiscard:
    handler: dist/functions/moves/drawCardFromDiscard.handler
    package: { patterns: [dist/functions/moves/drawCardFromDiscard.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/moves/drawCardFromDiscard']
  drawAllCardsFromDiscard:
    handler: dist/functions/moves/drawAllCardsFromDiscard.handler
    package: { patterns: [dist/functions/moves/drawAllCardsFromDiscard.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/moves/drawAllCardsFromDiscard']
  layDownSet:
    handler: dist/functions/moves/layDownSet.handler
    package: { patterns: [dist/functions/moves/layDownSet.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/moves/layDownSet']
  layDownCard:
    handler: dist/functions/moves/layDownCard.handler
    package: { patterns: [dist/functions/moves/layDownCard.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/moves/layDownCard']
  discardCard:
    handler: dist/functions/moves/discardCard.handler
    package: { patterns: [dist/functions/moves/discardCard.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/moves/discardCard']

  startGame:
    handler: dist/functions/games/startGame.handler
    package: { patterns: [dist/functions/games/startGame.mjs] }
    events: [httpApi: 'POST /v1/games']
  joinGame:
    handler: dist/functions/games/joinGame.handler
    package: { patterns: [dist/functions/games/joinGame.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/join']
  getGame:
    handler: dist/functions/games/getGame.handler
    package: { patterns: [dist/functions/games/getGame.mjs] }
    events: [httpApi: 'GET /v1/games/{id}']
  listGames:
    handler: dist/functions/games/listGames.handler
    package: { patterns: [dist/functions/games/listGames.mjs] }
    events: [httpApi: 'GET /v1/games']
  addBot:
    handler: dist/functions/games/addBot.handler
    package: { patterns: [dist/functions/games/addBot.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/bots']
  startPlay:
    handler: dist/functions/games/startPlay.handler
    package: { patterns: [dist/functions/games/startPlay.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/start']
  leaveGame:
    handler: dist/functions/games/leaveGame.handler
    package: { patterns: [dist/functions/games/leaveGame.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/leave']
  resignGame:
    handler: dist/functions/games/resignGame.handler
    package: { patterns: [dist/functions/games/resignGame.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/resign']
  rematchGame:
    handler: dist/functions/games/rematchGame.handler
    package: { patterns: [dist/functions/games/rematchGame.mjs] }
    events: [httpApi: 'POST /v1/games/{id}/rematch']
  quickMatch:
    handler: dist/functions/games/quickMatch.handler
    package: { patterns: [dist/functions/games/quickMatch.mjs] }
    events: [httpApi: 'POST /v1/quick-match']
  getRecord:
    handler: dist/functions/games/getRecord.handler
    package: { patterns: [dist/functions/games/getRecord.mjs] }
    events: [httpApi: 'GET /v1/games/{id}/record']
  getHint:
    handler: dist/functions/games/getHint.handler
    package: { patterns: [dist/functions/games/getHint.mjs] }
    events: [httpApi: 'GET /v1/games/{id}/hint']
  getAnalysis:
    handler: dist/functions/games/getAnalysis.handler
    package: { patterns: [dist/functions/games/getAnalysis.mjs] }
    events: [httpApi: 'GET /v1/games/{id}/analysis']

  signUp:
    handler: dist/functions/players/signUp.handler
    package: { patterns: [dist/functions/players/signUp.mjs] }
    events: [httpApi: 'POST /v1/players']
  getPlayer:
    handler: dist/functions/players/getPlayer.handler
    package: { patterns: [dist/functions/players/getPlayer.mjs] }
    events: [httpApi: 'GET /v1/players/me']
  renewToken:
    handler: dist/functions/players/renewToken.handler
    package: { patterns: [dist/functions/players/renewToken.mjs] }
    events: [httpApi: 'POST /v1/players/me/token']
  listMyGames:
    handler: dist/functions/players/listMyGames.handler
    package: { patterns: [dist/functions/players/listMyGames.mjs] }
    events: [httpApi: 'GET /v1/players/me/games']

  health:
    handler: dist/functions/system/health.handler
    package: { patterns: [dist/functions/system/health.mjs] }
    events: [httpApi: 'GET /v1/health']
  listRules:
    handler: dist/functions/system/listRules.handler
    package: { patterns: [dist/functions/system/listRules.mjs] }
    events: [httpApi: 'GET /v1/rules']
  openapi:
    handler: dist/functions/system/openapi.handler
    package: { patterns: [dist/functions/system/openapi.mjs] }
    events: [httpApi: 'GET /v1/openapi.json']
  web:
    handler: dist/functions/system/web.handler
    package: { patterns: [dist/functions/system/web.mjs] }
    events: [httpApi: 'GET /', httpApi: 'GET /assets/{file}']
  notFound:
    handler: dist/functions/system/notFound.handler
    package: { patterns: [dist/functions/system/notFound.mjs] }
    # Also answers every preflight: the functions do CORS themselves, so the gateway must not.
    events: [httpApi: '*']
  socket:
    handler: dist/functions/system/socket.handler
    package: { patterns: [dist/functions/system/socket.mjs] }
    events: [websocket: $connect, websocket: $disconnect, websocket: $default]
  sweep:
    handler: dist/functions/system/sweep.handler
    package: { patterns: [dist/functions/system/sweep.mjs] }
    timeout: 50 # Under a minute, so that runs do not overlap.
    maximumRetryAttempts: 0 # The next run is the retry.
    events: [schedule: rate(1 minute)]

resources:
  Resources:
    Table:
      Type: AWS::DynamoDB::Table
      DeletionPolicy: ${param:tableOnRemoval}
      UpdateReplacePolicy: ${param:tableOnRemoval}
      Properties:
        TableName: ${self:service}-${sls:stage}
        BillingMode: PAY_PER_REQUEST
        AttributeDefinitions:
          - { AttributeName: pk, AttributeType: S }
          - { AttributeName: sk, AttributeType: S }
          - { AttributeName: list, AttributeType: S }
          - { AttributeName: rank, AttributeType: S }
          - { AttributeName: shard, AttributeType: N }
          - { AttributeName: lookAt, AttributeType: N }
        KeySchema:
          - { AttributeName: pk, KeyType: HASH }
          - { AttributeName: sk, KeyType: RANGE }
        # Both indexes hold keys only, so that a move writes to neither.
        GlobalSecondaryIndexes:
          - IndexName: lists
            KeySchema:
              - { AttributeName: list, KeyType: HASH }
              - { AttributeName: rank, KeyType: RANGE }
            Projection: { ProjectionType: KEYS_ONLY }
          - IndexName: due
            KeySchema:
              - { AttributeName: shard, KeyType: HASH }
              - { AttributeName: lookAt, KeyType: RANGE }
            Projection: { ProjectionType: KEYS_ONLY }
        TimeToLiveSpecification: { AttributeName: ttl, Enabled: true }
        PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true }

# parlour/plugin gives every project this same stack, with the moves of that project's games.
service: parlour

plugins:
  - ./lib/build/plugin.js
  - serverless-offline

provider:
  name: aws
  region: ${opt:region, self:custom.settings.PARLOUR_REGION, 'us-east-1'}
  runtime: nodejs24.x
  architecture: arm64
  memorySize: 1024
  # Room for a few DynamoDB calls that each give up after 2.5 seconds, so that the function says 503 itself.
  timeout: 15
  versionFunctions: false
  logRetentionInDays: ${self:custom.settings.PARLOUR_LOG_DAYS, 30}
  # The plugin adds the stage's settings, which lib/api/settings.ts lists.
  environment:
    PARLOUR_SERVICE: ${self:service}
    PARLOUR_STAGE: ${sls:stage}
    PARLOUR_TABLE: !Ref Table
    PARLOUR_SOCKET_URL: !Sub wss://${WebsocketsApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/${sls:stage}
    PARLOUR_SOCKET_ENDPOINT: !Sub https://${WebsocketsApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/${sls:stage}
    PARLOUR_LOG: json
    PARLOUR_QUOTAS: 'on'

# Each zip holds one bundle, and the games, each of which the function loads when it first meets it.
package:
  individually: true
  excludeDevDependencies: false
  # The second spares the framework a walk through node_modules for each function.
  patterns: ['!**', '!*/**', 'dist/games/*.cjs']

custom:
  # Those of .stages/STAGE.env, and over them those of --param.
  settings: ${file(./lib/build/settings.js):resolveSettings}

  serverless-offline:
    host: 127.0.0.1
    httpPort: 3000
    websocketPort: 3001
    lambdaPort: 0
    useInProcess: true
    # Browsers send every local app's cookies to every port, and one odd cookie would fail each request.
    disableCookieValidation: true

  # One policy for each kind of call. The roles below list those that their functions make.
  policies:
    - &log
      PolicyName: log
      PolicyDocument:
        Version: '2012-10-17'
        Statement:
          - Effect: Allow
            Action: [logs:CreateLogStream, logs:PutLogEvents]
            Resource: !Sub arn:${AWS::Partition}:logs:${AWS::Region}:${AWS::AccountId}:log-group:/aws/lambda/${self:service}-${sls:stage}-*:*
    - &push
      PolicyName: push
      PolicyDocument:
        Version: '2012-10-17'
        Statement:
          - Effect: Allow
            Action: execute-api:ManageConnections
            Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${WebsocketsApi}/${sls:stage}/POST/@connections/*
    - &get
      PolicyName: get
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:GetItem', Resource: !GetAtt Table.Arn }]
    - &put
      PolicyName: put
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:PutItem', Resource: !GetAtt Table.Arn }]
    - &update
      PolicyName: update
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:UpdateItem', Resource: !GetAtt Table.Arn }]
    - &delete
      PolicyName: delete
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:DeleteItem', Resource: !GetAtt Table.Arn }]
    - &query
      PolicyName: query
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:Query', Resource: !GetAtt Table.Arn }]
    - &getMany
      PolicyName: getMany
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:BatchGetItem', Resource: !GetAtt Table.Arn }]
    - &deleteMany
      PolicyName: deleteMany
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:BatchWriteItem', Resource: !GetAtt Table.Arn }]
    - &queryLists
      PolicyName: queryLists
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:Query', Resource: !Sub '${Table.Arn}/index/lists' }]
    - &queryDue
      PolicyName: queryDue
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:Query', Resource: !Sub '${Table.Arn}/index/due' }]
    - &scanLists
      PolicyName: scanLists
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:Scan', Resource: !Sub '${Table.Arn}/index/lists' }]
    # For the profiles that earlier releases stored, which no index lists until they are found.
    - &scan
      PolicyName: scan
      PolicyDocument:
        Version: '2012-10-17'
        Statement: [{ Effect: Allow, Action: 'dynamodb:Scan', Resource: !GetAtt Table.Arn }]
    # By name, since a reference from a role to its own function would be circular.
    - &startWorkers
      PolicyName: startWorkers
      PolicyDocument:
        Version: '2012-10-17'
        Statement:
          - Effect: Allow
            Action: lambda:InvokeFunction
            Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${self:service}-${sls:stage}-sweep
    - &readStream
      PolicyName: readStream
      PolicyDocument:
        Version: '2012-10-17'
        Statement:
          - Effect: Allow
            Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
            Resource: !GetAtt Table.StreamArn
          # This action takes no narrower resource.
          - { Effect: Allow, Action: 'dynamodb:ListStreams', Resource: '*' }

  assumedByLambda: &assumedByLambda
    Version: '2012-10-17'
    Statement: [{ Effect: Allow, Principal: { Service: lambda.amazonaws.com }, Action: 'sts:AssumeRole' }]

  # An alarm rings when its metric adds up to more than nothing in five minutes, unless it says otherwise.
  alarm: &alarm
    Statistic: Sum
    Period: 300
    EvaluationPeriods: 1
    ComparisonOperator: GreaterThanThreshold
    Threshold: 0
    TreatMissingData: notBreaching
    AlarmActions: [!Ref AlarmTopic]
    OKActions: [!Ref AlarmTopic]
    Namespace: Parlour
    Dimensions: [{ Name: Service, Value: '${self:service}' }, { Name: Stage, Value: '${sls:stage}' }]

# The plugin adds the functions of the other routes, from the table in lib/api/routes.ts.
functions:
  roll:
    handler: dist/functions/moves/roll.handler
    package: { patterns: [dist/functions/moves/roll.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/roll']
  hold:
    handler: dist/functions/moves/hold.handler
    package: { patterns: [dist/functions/moves/hold.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/hold']
  drawCard:
    handler: dist/functions/moves/drawCard.handler
    package: { patterns: [dist/functions/moves/drawCard.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/drawCard']
  drawCardFromDiscard:
    handler: dist/functions/moves/drawCardFromDiscard.handler
    package: { patterns: [dist/functions/moves/drawCardFromDiscard.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/drawCardFromDiscard']
  drawAllCardsFromDiscard:
    handler: dist/functions/moves/drawAllCardsFromDiscard.handler
    package: { patterns: [dist/functions/moves/drawAllCardsFromDiscard.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/drawAllCardsFromDiscard']
  layDownSet:
    handler: dist/functions/moves/layDownSet.handler
    package: { patterns: [dist/functions/moves/layDownSet.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/layDownSet']
  layDownCard:
    handler: dist/functions/moves/layDownCard.handler
    package: { patterns: [dist/functions/moves/layDownCard.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/layDownCard']
  discardCard:
    handler: dist/functions/moves/discardCard.handler
    package: { patterns: [dist/functions/moves/discardCard.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/discardCard']
  pass:
    handler: dist/functions/moves/pass.handler
    package: { patterns: [dist/functions/moves/pass.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/pass']
  knock:
    handler: dist/functions/moves/knock.handler
    package: { patterns: [dist/functions/moves/knock.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/knock']
  fold:
    handler: dist/functions/moves/fold.handler
    package: { patterns: [dist/functions/moves/fold.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/fold']
  check:
    handler: dist/functions/moves/check.handler
    package: { patterns: [dist/functions/moves/check.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/check']
  call:
    handler: dist/functions/moves/call.handler
    package: { patterns: [dist/functions/moves/call.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/call']
  raise:
    handler: dist/functions/moves/raise.handler
    package: { patterns: [dist/functions/moves/raise.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/raise']
  sitOut:
    handler: dist/functions/moves/sitOut.handler
    package: { patterns: [dist/functions/moves/sitOut.mjs] }
    role: PlayRole
    events: [httpApi: 'POST /v1/games/{id}/moves/sitOut']

  web:
    handler: dist/functions/system/web.handler
    package: { patterns: [dist/functions/system/web.mjs, dist/web.json] }
    role: LogRole
    events: [httpApi: 'GET /', httpApi: 'HEAD /', httpApi: 'GET /assets/{file}', httpApi: 'HEAD /assets/{file}']
  notFound:
    handler: dist/functions/system/notFound.handler
    package: { patterns: [dist/functions/system/notFound.mjs, dist/functions/routes.mjs] }
    role: LogRole
    # Also answers every preflight: the functions do CORS themselves, so the gateway must not.
    events: [httpApi: '*']
  socket:
    handler: dist/functions/system/socket.handler
    package: { patterns: [dist/functions/system/socket.mjs] }
    role: SocketRole
    events: [websocket: $connect, websocket: $disconnect, websocket: $default]
  sweep:
    handler: dist/functions/system/sweep.handler
    package: { patterns: [dist/functions/system/sweep.mjs] }
    role: SweepRole
    timeout: 64 # It takes up work for 56 seconds, so it has stopped when the next run starts.
    maximumRetryAttempts: 0 # The next run is the retry.
    maximumEventAge: 60 # A throttled run would otherwise be kept for six hours.
    events: [schedule: rate(1 minute)]
  courier:
    handler: dist/functions/system/courier.handler
    package: { patterns: [dist/functions/system/courier.mjs] }
    role: CourierRole
    timeout: 25 # A listener gets 15 seconds.
    events:
      - stream:
          type: dynamodb
          arn: !GetAtt Table.StreamArn
          filterPatterns: [dynamodb: { NewImage: { wake: { S: [courier] } } }]
          batchSize: 100
          # For each shard. A slow listener keeps every lane busy, and lanes take from the same concurrency as moves.
          parallelizationFactor: ${self:custom.settings.PARLOUR_COURIER_LANES, 1}
          maximumRetryAttempts: 0 # The sweep is the retry. A failing batch would block its shard for a day.

resources:
  Resources:
    Table:
      Type: AWS::DynamoDB::Table
      # The table of a first deploy that fails is empty, and its name would block the next.
      DeletionPolicy: RetainExceptOnCreate
      UpdateReplacePolicy: Retain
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
        StreamSpecification: { StreamViewType: NEW_IMAGE }

    LogRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log]
    # Checking a token reads the signing keys.
    ReadRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get]
    # Finding whose token it is writes a row, at an identity's first use.
    MeRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put]
    # Updates count the quotas.
    SignUpRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *update]
    ProfileRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *query]
    # A cursor is signed with the stage's secret, which is made on first use.
    LeaderboardRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *queryLists, *getMany]
    # Any look at a game, a GET too, may store a timeout and push it to the watchers.
    PlayRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *query, *push]
    # The same, for the functions that count a quota or a limit. Quick match also reads the lobby.
    CreateRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *query, *push, *update, *queryLists, *getMany]
    ListRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *query, *push, *queryLists, *getMany]
    SocketRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *query, *push, *update, *delete, *queryLists]
    SweepRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies:
          [
            *log,
            *get,
            *put,
            *query,
            *push,
            *update,
            *queryDue,
            *queryLists,
            *deleteMany,
            *getMany,
            *scanLists,
            *scan,
            *startWorkers,
          ]
    EraseRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *query, *push, *update, *queryLists, *deleteMany]
    PlayerRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *query, *update, *queryLists, *getMany, *deleteMany]
    CourierRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *query, *push, *deleteMany, *readStream]
    # What `server` needs. The plugin gives it to the functions that run a project's hooks or routes, and else leaves it out.
    BackendRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *assumedByLambda
        Policies: [*log, *get, *put, *query, *push, *update, *queryLists, *deleteMany, *scan]

    AlarmTopic:
      Type: AWS::SNS::Topic
    ErrorsAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: A function answered 500.
        MetricName: Errors
    UnavailableAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: Functions answered 503 more than ten times.
        MetricName: Unavailable
        Threshold: 10
    GatewayAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: More than ten answers were 5xx, counting crashes and timeouts, which no function can report.
        MetricName: 5xx
        Namespace: AWS/ApiGateway
        Dimensions: [{ Name: ApiId, Value: !Ref HttpApi }]
        Threshold: 10
    LambdaThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The region's concurrency, which all of the account's functions share, ran out.
        MetricName: Throttles
        Namespace: AWS/Lambda
        Dimensions: []
    ReadThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The table throttled reads.
        MetricName: ReadThrottleEvents
        Namespace: AWS/DynamoDB
        Dimensions: [{ Name: TableName, Value: !Ref Table }]
    WriteThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The table throttled writes.
        MetricName: WriteThrottleEvents
        Namespace: AWS/DynamoDB
        Dimensions: [{ Name: TableName, Value: !Ref Table }]
    # The table's own metrics leave its indexes out.
    ListsReadThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The index "lists" throttled reads.
        MetricName: ReadThrottleEvents
        Namespace: AWS/DynamoDB
        Dimensions: [{ Name: TableName, Value: !Ref Table }, { Name: GlobalSecondaryIndexName, Value: lists }]
    ListsWriteThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The index "lists" throttled writes.
        MetricName: WriteThrottleEvents
        Namespace: AWS/DynamoDB
        Dimensions: [{ Name: TableName, Value: !Ref Table }, { Name: GlobalSecondaryIndexName, Value: lists }]
    DueReadThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The index "due" throttled reads.
        MetricName: ReadThrottleEvents
        Namespace: AWS/DynamoDB
        Dimensions: [{ Name: TableName, Value: !Ref Table }, { Name: GlobalSecondaryIndexName, Value: due }]
    DueWriteThrottlesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The index "due" throttled writes.
        MetricName: WriteThrottleEvents
        Namespace: AWS/DynamoDB
        Dimensions: [{ Name: TableName, Value: !Ref Table }, { Name: GlobalSecondaryIndexName, Value: due }]
    SweepLagAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The sweep is more than two minutes behind, or is not running.
        MetricName: SweepLagSeconds
        Statistic: Maximum
        Threshold: 120
        EvaluationPeriods: 2
        TreatMissingData: breaching
    SweepFailuresAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The sweep could not deal with a game.
        MetricName: SweepFailures
    NoticeBacklogAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: A notice or a rating has been failing for more than fifteen minutes.
        MetricName: NoticeBacklogSeconds
        Statistic: Maximum
        Threshold: 900
        Period: 3900 # Tries can be an hour apart, and the alarm must not clear between them.
    NoticesDroppedAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: A notice was dropped, or a seat.released is kept after failing for three days.
        MetricName: NoticesDropped
    PushFailuresAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: More than two messages could not be posted to their sockets.
        MetricName: PushFailures
        Threshold: 2
    SocketCrashesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *alarm
        AlarmDescription: The socket function crashed or timed out.
        MetricName: Errors
        Namespace: AWS/Lambda
        Dimensions: [{ Name: FunctionName, Value: !Ref SocketLambdaFunction }]

  # The framework makes these resources, and the outputs HttpApiUrl and ServiceEndpointWebsocket.
  extensions:
    HttpApiStage:
      # A route must exist before it can be given settings.
      DependsOn: [HttpApiRouteGetV1Openapijson, HttpApiRouteHeadV1Openapijson]
      Properties:
        DefaultRouteSettings: &throttled
          ThrottlingRateLimit: ${self:custom.settings.PARLOUR_RATE_LIMIT, 500}
          ThrottlingBurstLimit: ${self:custom.settings.PARLOUR_BURST_LIMIT, 1000}
        RouteSettings:
          # The largest answer that anyone may ask for, and one that no player waits on.
          GET /v1/openapi.json: &seldom { ThrottlingRateLimit: 5, ThrottlingBurstLimit: 20 }
          HEAD /v1/openapi.json: *seldom
    WebsocketsDeploymentStage:
      Properties:
        DefaultRouteSettings: *throttled
    # Without a source, any account's gateway could invoke the function.
    SocketLambdaPermissionWebsockets:
      Properties:
        SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${WebsocketsApi}/*

  Outputs:
    TableName:
      Value: !Ref Table
    AlarmTopicArn:
      Value: !Ref AlarmTopic

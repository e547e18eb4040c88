service: parlour

provider:
  name: aws
  runtime: nodejs24.x
  architecture: arm64

resources:
  Resources:
    Table:
      Type: AWS::DynamoDB::Table
      Properties:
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

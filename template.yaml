AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: gridhall, a server for turn-based games

Parameters:
  Noughts:
    Description: Serve the noughts protocol
    Type: String
    AllowedValues: [enabled, disabled]
    Default: enabled
  Oracle:
    Description: Serve the oracle protocol
    Type: String
    AllowedValues: [enabled, disabled]
    Default: enabled
  Deathmatch:
    Description: Serve the deathmatch protocol
    Type: String
    AllowedValues: [enabled, disabled]
    Default: enabled
  Minesweeper:
    Description: Serve the minesweeper protocol
    Type: String
    AllowedValues: [enabled, disabled]
    Default: enabled
  Referee:
    Description: Serve the referee protocol
    Type: String
    AllowedValues: [enabled, disabled]
    Default: enabled
  ExpireIdleDays:
    Description: Remove classic games, referee records and guests idle for this long; 0 keeps them
    Type: String
    AllowedPattern: 0|[1-9][0-9]{0,4}
    Default: "0"
  AdminToken:
    Description: The bearer token of the admin routes; blank for no admin routes
    Type: String
    NoEcho: true
    AllowedPattern: ^$|[!-~]{32,}
    ConstraintDescription: must be blank, or 32 or more ASCII characters with no space
    Default: ""
  SignUp:
    Description: With closed, only the admin routes make accounts
    Type: String
    AllowedValues: [open, closed]
    Default: open
  Allowance:
    Description: The MB that one address may add to the table at once, and a tenth of what it may in a day
    Type: String
    AllowedPattern: unlimited|[1-9][0-9]{0,6}
    Default: "100"
  WebhookUrl:
    Description: Where events are posted; blank for nowhere
    Type: String
    AllowedPattern: ^$|https?://[!-~]+
    ConstraintDescription: must be blank, or an http or https URL
    Default: ""
  WebhookSecret:
    Description: The key that signs those events
    Type: String
    NoEcho: true
    AllowedPattern: ^$|whsec_([A-Za-z0-9+/]{4}){8,}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?
    ConstraintDescription: must be blank, or whsec_ and then 24 or more bytes in base64
    Default: ""
  ApiMemory:
    Description: MB for the native API. More hashes and searches faster, and makes waiting dearer
    Type: Number
    MinValue: 128
    MaxValue: 10240
    Default: 512
  MaxWaits:
    Description: How many long polls may hold an instance at once
    Type: String
    AllowedPattern: "[1-9][0-9]{0,2}"
    Default: "4"
  # From here to MaxWriteUnits, the defaults bound the worst day that docs/aws.md states.
  MaxInstances:
    Description: The most instances of each function; 0 for no limit, as a new account requires
    Type: String
    AllowedPattern: 0|[1-9][0-9]{0,3}
    Default: "0"
  RequestsPerSecond:
    Description: The steady rate that /api/v1 takes, from all clients together
    Type: Number
    MinValue: 1
    Default: 30
  RequestBurst:
    Description: How many requests /api/v1 takes at once
    Type: Number
    MinValue: 1
    Default: 500
  SiteRequestsPerSecond:
    Description: The steady rate of the page, /docs and the oracle together, and of /openapi.json
    Type: Number
    MinValue: 1
    Default: 2
  ClassicRequestsPerSecond:
    Description: The steady rate that each route of noughts, deathmatch and the referee takes
    Type: Number
    MinValue: 1
    Default: 5
  MinesweeperRequestsPerSecond:
    Description: The steady rate of moves and reads in the minesweeper protocol, whose replies are large
    Type: Number
    MinValue: 1
    Default: 1
  ConnectionsPerSecond:
    Description: The steady rate at which sockets may open
    Type: Number
    MinValue: 1
    Default: 1
  MessagesPerSecond:
    Description: The steady rate of messages from all sockets together, pings included
    Type: Number
    MinValue: 1
    Default: 20
  MaxReadUnits:
    Description: The most read units that the table gives in a second
    Type: Number
    MinValue: 1
    Default: 200
  MaxWriteUnits:
    Description: The most write units that the table gives in a second
    Type: Number
    MinValue: 1
    Default: 200
  LogLevel:
    Description: INFO adds a line for each request
    Type: String
    AllowedValues: [ERROR, WARN, INFO]
    Default: WARN
  LogRetentionDays:
    Description: How long the log is kept
    Type: Number
    AllowedValues: [1, 3, 7, 14, 30, 90, 180, 365]
    Default: 14

Rules:
  WebhookHasBothParts:
    Assertions:
      - AssertDescription: Give both WebhookUrl and WebhookSecret, or neither
        Assert: !Or
          - !And [!Equals [!Ref WebhookUrl, ""], !Equals [!Ref WebhookSecret, ""]]
          - !And [!Not [!Equals [!Ref WebhookUrl, ""]], !Not [!Equals [!Ref WebhookSecret, ""]]]

Conditions:
  LimitsInstances: !Not [!Equals [!Ref MaxInstances, "0"]]
  ServesNoughts: !Equals [!Ref Noughts, enabled]
  ServesOracle: !Equals [!Ref Oracle, enabled]
  ServesDeathmatch: !Equals [!Ref Deathmatch, enabled]
  ServesMinesweeper: !Equals [!Ref Minesweeper, enabled]
  ServesReferee: !Equals [!Ref Referee, enabled]

Globals:
  Function:
    Runtime: provided.al2023
    Handler: bootstrap
    Architectures: [x86_64]
    MemorySize: 256
    # An HTTP API gives up at 30 s.
    Timeout: 29
    ReservedConcurrentExecutions: !If [LimitsInstances, !Ref MaxInstances, !Ref AWS::NoValue]
    LoggingConfig:
      LogGroup: !Ref Log
      LogFormat: JSON
      ApplicationLogLevel: !Ref LogLevel
      SystemLogLevel: WARN
    Environment:
      Variables:
        GRIDHALL_TABLE: !Ref Table
        GRIDHALL_ALLOWANCE: !Ref Allowance
        GRIDHALL_DISABLE: !Join
          - ","
          - - !If [ServesNoughts, "", noughts]
            - !If [ServesOracle, "", oracle]
            - !If [ServesDeathmatch, "", deathmatch]
            - !If [ServesMinesweeper, "", minesweeper]
            - !If [ServesReferee, "", referee]

Resources:
  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      OnDemandThroughput:
        MaxReadRequestUnits: !Ref MaxReadUnits
        MaxWriteRequestUnits: !Ref MaxWriteUnits
      AttributeDefinitions:
        - { AttributeName: pk, AttributeType: S }
        - { AttributeName: sk, AttributeType: S }
      KeySchema:
        - { AttributeName: pk, KeyType: HASH }
        - { AttributeName: sk, KeyType: RANGE }
      TimeToLiveSpecification: { AttributeName: expires, Enabled: true }
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true }

  Log:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  # CORS is not set here, because it would replace the functions' own headers. Every route takes
  # ANY method, so that preflights, HEAD and 405s are also the functions' to answer. A greedy
  # variable must be called `proxy`: SAM leaves any other name in the permission to invoke.
  Gateway:
    Type: AWS::Serverless::HttpApi
    Properties:
      # Each route has a bucket of its own. `gridhall check --quick` sends about 500 requests to one.
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref ClassicRequestsPerSecond
        ThrottlingBurstLimit: 1000
      # Name no route that a parameter can remove: settings that outlive their route fail an update.
      RouteSettings:
        ANY /api/v1/{proxy+}:
          ThrottlingRateLimit: !Ref RequestsPerSecond
          ThrottlingBurstLimit: !Ref RequestBurst
        $default:
          ThrottlingRateLimit: !Ref SiteRequestsPerSecond
          ThrottlingBurstLimit: 1000
        ANY /openapi.json:
          ThrottlingRateLimit: !Ref SiteRequestsPerSecond
          ThrottlingBurstLimit: 1000
        ANY /games:
          ThrottlingRateLimit: 0.2
          ThrottlingBurstLimit: 200
        ANY /games/{proxy+}:
          ThrottlingRateLimit: !Ref MinesweeperRequestsPerSecond
          ThrottlingBurstLimit: 1000

  # Functions name its stage, `live`, in words. A reference to the stage would be circular.
  Sockets:
    Type: AWS::Serverless::WebSocketApi
    Properties:
      Name: !Sub "${AWS::StackName}-sockets"
      StageName: live
      # One is required, though no type has a route of its own.
      RouteSelectionExpression: $request.body.type
      Routes:
        $connect: { FunctionArn: !GetAtt SocketFunction.Arn }
        $default: { FunctionArn: !GetAtt SocketFunction.Arn }
        $disconnect: { FunctionArn: !GetAtt SocketFunction.Arn }
      RouteSettings:
        $connect: { ThrottlingRateLimit: !Ref ConnectionsPerSecond, ThrottlingBurstLimit: 300 }
        $default: { ThrottlingRateLimit: !Ref MessagesPerSecond, ThrottlingBurstLimit: 500 }

  # It has no path, so it takes every request that no other route does. It may not use the table.
  SiteFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: { Binary: site }
    Properties:
      CodeUri: functions
      Environment:
        Variables:
          GRIDHALL_SOCKET_URL: !Sub "wss://${Sockets}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live"
      Events:
        Default: { Type: HttpApi, Properties: { ApiId: !Ref Gateway } }

  ApiFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: { Binary: api }
    Properties:
      CodeUri: functions
      MemorySize: !Ref ApiMemory
      Environment:
        Variables:
          GRIDHALL_ADMIN_TOKEN: !Ref AdminToken
          GRIDHALL_SIGN_UP: !Ref SignUp
          GRIDHALL_MAX_WAITS: !Ref MaxWaits
          GRIDHALL_SOCKET_URL: !Sub "wss://${Sockets}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live"
          GRIDHALL_WEBHOOK_URL: !Ref WebhookUrl
          # Left to tune this itself, glibc keeps the 19 MiB of one password hash after another.
          MALLOC_MMAP_THRESHOLD_: "1048576"
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Resource: !GetAtt Table.Arn
              Action:
                - dynamodb:GetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:DeleteItem
                - dynamodb:ConditionCheckItem
                # For the admin route that counts what the table holds.
                - dynamodb:Scan
            - Effect: Allow
              Resource: !Sub "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Sockets}/live/*/@connections/*"
              Action: [execute-api:ManageConnections]
      Events:
        V1:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: "/api/v1/{proxy+}" }
        Document:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: /openapi.json }
        Readiness:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: /readyz }

  # Watching a game that is past its deadline settles it, so this writes what the native API does.
  SocketFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: { Binary: socket }
    Properties:
      CodeUri: functions
      Environment:
        Variables:
          GRIDHALL_SOCKET_URL: !Sub "wss://${Sockets}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live"
          GRIDHALL_WEBHOOK_URL: !Ref WebhookUrl
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Resource: !GetAtt Table.Arn
              Action:
                - dynamodb:GetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:DeleteItem
                - dynamodb:ConditionCheckItem
            - Effect: Allow
              Resource: !Sub "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Sockets}/live/*/@connections/*"
              Action: [execute-api:ManageConnections]

  # LeadingKeys keeps a classic protocol to its own partitions (see src/service/core/keys.rs), and to
  # `gridhall`, which holds the table's format. The emulator in scripts/aws enforces these policies.
  NoughtsFunction:
    Type: AWS::Serverless::Function
    Condition: ServesNoughts
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: { Binary: noughts }
    Properties:
      CodeUri: functions
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Resource: !GetAtt Table.Arn
              Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys:
                    [gridhall, "noughts#*", "pair#*", "score#noughts#*", "rank#noughts#*"]
      Events:
        Games:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: /game }
        Game:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: "/game/{proxy+}" }
        RestfulGames:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: /api/game }
        RestfulGame:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: "/api/game/{proxy+}" }

  DeathmatchFunction:
    Type: AWS::Serverless::Function
    Condition: ServesDeathmatch
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: { Binary: deathmatch }
    Properties:
      CodeUri: functions
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Resource: !GetAtt Table.Arn
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: [gridhall, "deathmatch#*"]
      # A route may not end with a slash, but a greedy variable matches one.
      Events:
        Server:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: /tictactoe/server }
        ServerSlash:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: "/tictactoe/server/{proxy+}" }
        Home:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: "/{home}/tictactoe/server" }
        HomeSlash:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: "/{home}/tictactoe/server/{proxy+}" }

  # Its routes have throttles of their own, so it stays when it is disabled, and answers 404.
  MinesweeperFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: { Binary: minesweeper }
    Properties:
      CodeUri: functions
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Resource: !GetAtt Table.Arn
              Action:
                [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:ConditionCheckItem]
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: [gridhall, "minesweeper#*", "session#*", "account#*"]
      Events:
        Games:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: /games }
        Game:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: "/games/{proxy+}" }

  RefereeFunction:
    Type: AWS::Serverless::Function
    Condition: ServesReferee
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: { Binary: referee }
    Properties:
      CodeUri: functions
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Resource: !GetAtt Table.Arn
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Condition:
                ForAllValues:StringLike:
                  dynamodb:LeadingKeys: [gridhall, "referee#*"]
      Events:
        Message:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: /referee }
        Record:
          Type: HttpApi
          Properties: { ApiId: !Ref Gateway, Method: ANY, Path: "/referee/{proxy+}" }

  # It writes the heartbeat, settles games that are past their deadline, posts webhooks, finishes
  # clearing deleted accounts, migrates an older table, and expires idle records if that is on.
  UpkeepFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: rust-cargolambda
      BuildProperties: { Binary: upkeep }
    Properties:
      CodeUri: functions
      # It ends before its next run, which goes on from there.
      Timeout: 55
      Environment:
        Variables:
          GRIDHALL_EXPIRE_IDLE_DAYS: !Ref ExpireIdleDays
          GRIDHALL_SOCKET_URL: !Sub "wss://${Sockets}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live"
          GRIDHALL_WEBHOOK_URL: !Ref WebhookUrl
          GRIDHALL_WEBHOOK_SECRET: !Ref WebhookSecret
      Policies:
        - Version: "2012-10-17"
          Statement:
            - Effect: Allow
              Resource: !GetAtt Table.Arn
              Action:
                - dynamodb:GetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:DeleteItem
                - dynamodb:ConditionCheckItem
                - dynamodb:Scan
            - Effect: Allow
              Resource: !Sub "arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${Sockets}/live/*/@connections/*"
              Action: [execute-api:ManageConnections]
      Events:
        EveryMinute:
          Type: Schedule
          Properties: { Schedule: rate(1 minute) }

Outputs:
  Url:
    Description: Where the server is
    Value: !Sub "https://${Gateway}.execute-api.${AWS::Region}.${AWS::URLSuffix}/"
  SocketUrl:
    Description: Where the WebSocket is, which clients learn from /api/v1/server
    Value: !Sub "wss://${Sockets}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live"
  Store:
    Description: The table, as the gridhall command names it
    Value: !Sub "dynamodb://${Table}"

import type { Metric as Counted } from "@minesweeper/service/platform/metrics";
import { TABLE } from "@minesweeper/service/platform/schema";
import { Duration } from "aws-cdk-lib";
import type { WebSocketApi } from "aws-cdk-lib/aws-apigatewayv2";
import {
  type Alarm,
  AlarmStatusWidget,
  AlarmWidget,
  Dashboard,
  GraphWidget,
  MathExpression,
  Metric,
  TreatMissingData,
} from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import type { Function as Lambda } from "aws-cdk-lib/aws-lambda";
import { FilterPattern, type ILogGroup } from "aws-cdk-lib/aws-logs";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import { Construct } from "constructs";
import type { GameApi } from "./game-api.ts";
import { hourlySpend, socketMetric } from "./spend.ts";

export interface MonitoringProps {
  /** The namespace of the metrics that are counted from logs. */
  readonly name: string;
  readonly api: GameApi;
  readonly table: ITable;
  readonly sweeper: Lambda;
  readonly socket?: WebSocketApi;
  readonly alarmEmail?: string;
  readonly hourlySpendAlarm?: number;
}

const SUM = { statistic: "Sum", period: Duration.minutes(5) };

/** Alarms, the topic that they go to, and a dashboard. */
export class Monitoring extends Construct {
  readonly topic: Topic;

  constructor(
    scope: Construct,
    id: string,
    { name, api, table, socket, sweeper, alarmEmail, hourlySpendAlarm = 10 }: MonitoringProps,
  ) {
    super(scope, id);
    this.topic = this.#alarmTopic(alarmEmail);
    const latency = (statistic: string): Metric => api.http.metricLatency({ ...SUM, statistic });
    const counted = (metricName: Counted): Metric =>
      new Metric({ namespace: name, metricName, ...SUM });

    // An HTTP API has no metric of its own for throttling.
    const refusals = linesIn(name, api.accessLogs, "Refusals", "TooManyRequests", [
      "$.status",
      "429",
    ]);
    // The sweeper logs an item that fails and goes on, so that is no error of the function.
    const stuck = linesIn(name, sweeper.logGroup, "Stuck", "LeftUnsettled", [
      "$.message",
      "left unsettled",
    ]);

    const alarms = [
      this.#alarm(
        "ServerErrors",
        api.http.metricServerError(SUM),
        5,
        1,
        "Requests are failing with 5xx.",
      ),
      this.#alarm("Refusals", refusals, 50, 1, "Callers are being refused with 429."),
      this.#alarm(
        "TableThrottles",
        throttlesOf(table),
        10,
        1,
        "DynamoDB is throttling the table or an index.",
      ),
      // On a quiet API most requests start cold, so only a lasting and large delay is news.
      this.#alarm(
        "Latency",
        latency("p90"),
        2000,
        3,
        "A tenth of the requests take over 2 seconds.",
      ),
      this.#alarm("SweepFailures", sweeper.metricErrors(SUM), 3, 1, "The sweeper keeps failing."),
      this.#alarm("StuckWork", stuck, 3, 1, "The sweeper cannot settle an item."),
      this.#alarm(
        "SocketFailures",
        counted("SocketFailures"),
        50,
        1,
        "Rooms' messages are not getting through.",
      ),
      this.#alarm(
        "WebhookGivenUp",
        counted("WebhooksGivenUp"),
        1,
        1,
        "A message for the webhook was never taken.",
      ),
      this.#alarm(
        "Spend",
        hourlySpend(api.http, socket, table),
        hourlySpendAlarm,
        1,
        `An hour is estimated to cost over ${hourlySpendAlarm} dollars.`,
      ),
    ];

    const dashboard = new Dashboard(this, "Dashboard");
    const graph = (title: string, ...left: Metric[]): GraphWidget =>
      new GraphWidget({ title, left, width: 8 });
    dashboard.addWidgets(new AlarmStatusWidget({ alarms, width: 24 }));
    dashboard.addWidgets(
      graph("Requests", api.http.metricCount(SUM), api.http.metricClientError(SUM)),
      graph("Latency", latency("p50"), latency("p90"), latency("p99")),
      graph(
        "Table units",
        table.metricConsumedReadCapacityUnits(SUM),
        table.metricConsumedWriteCapacityUnits(SUM),
      ),
    );
    const sockets = socket
      ? ["ConnectCount", "MessageCount"].map((one) => socketMetric(socket, one).with(SUM))
      : [];
    dashboard.addWidgets(
      graph("Games", counted("GamesFinished"), counted("GamesWon")),
      graph("New players", counted("NewPlayers")),
      graph("Sockets", ...sockets),
    );
    dashboard.addWidgets(
      ...alarms.map((alarm) => new AlarmWidget({ alarm, title: alarm.node.id, width: 8 })),
    );
  }

  #alarmTopic(email: string | undefined): Topic {
    const topic = new Topic(this, "Alarms", { enforceSSL: true });
    // Enforcing TLS replaces the topic's default policy, which is what lets alarms publish.
    topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal("cloudwatch.amazonaws.com")],
        actions: ["sns:Publish"],
        resources: [topic.topicArn],
        conditions: { StringEquals: { "aws:SourceAccount": topic.stack.account } },
      }),
    );
    if (email) topic.addSubscription(new EmailSubscription(email));
    return topic;
  }

  #alarm(
    id: string,
    metric: Metric | MathExpression,
    threshold: number,
    evaluationPeriods: number,
    alarmDescription: string,
  ): Alarm {
    const treatMissingData = TreatMissingData.NOT_BREACHING;
    const alarm = metric.createAlarm(this, id, {
      threshold,
      evaluationPeriods,
      alarmDescription,
      treatMissingData,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    return alarm;
  }
}

/** A table's own metrics leave its indexes out, so each index is added. */
function throttlesOf(table: ITable): MathExpression {
  const places = [{}, ...TABLE.indexes.map(({ name }) => ({ GlobalSecondaryIndexName: name }))];
  const metrics = places.flatMap((place) =>
    ["ReadThrottleEvents", "WriteThrottleEvents"].map((metric) =>
      table.metric(metric, { ...SUM, dimensionsMap: { TableName: table.tableName, ...place } }),
    ),
  );
  return new MathExpression({
    expression: metrics.map((_, at) => `FILL(m${at}, 0)`).join(" + "),
    label: "Throttled reads and writes",
    usingMetrics: Object.fromEntries(metrics.map((metric, at) => [`m${at}`, metric])),
  });
}

/** Counts the lines of a log in which a field has this value. */
function linesIn(
  metricNamespace: string,
  logs: ILogGroup,
  id: string,
  metricName: string,
  [field, value]: [string, string],
): Metric {
  const filterPattern = FilterPattern.stringValue(field, "=", value);
  return logs.addMetricFilter(id, { filterPattern, metricNamespace, metricName }).metric(SUM);
}

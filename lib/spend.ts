// An estimate of what the service costs, from metrics that AWS keeps anyway.
import { Duration } from "aws-cdk-lib";
import type { HttpApi, WebSocketApi } from "aws-cdk-lib/aws-apigatewayv2";
import { MathExpression, Metric } from "aws-cdk-lib/aws-cloudwatch";
import type { ITable } from "aws-cdk-lib/aws-dynamodb";
import { WHOLE_CORE_MB } from "./game-function.ts";

/** List prices in us-east-1, without the free tier. */
export const DOLLARS = {
  gatewayRequest: 1 / 1e6,
  lambdaRequest: 0.2 / 1e6,
  gigabyteSecond: 0.0000133334,
  readUnit: 0.125 / 1e6,
  writeUnit: 0.625 / 1e6,
  byteSent: 0.09 / 2 ** 30,
  byteLogged: 0.5 / 2 ** 30,
};

const BYTES_LOGGED_A_REQUEST = 850;
/** Every request is priced as if the largest size of function had served it. */
const GIGABYTES = WHOLE_CORE_MB / 1024;

export function hourlySpend(
  http: HttpApi,
  socket: WebSocketApi | undefined,
  table: ITable,
): MathExpression {
  const hour = { statistic: "Sum", period: Duration.hours(1) };
  const { gatewayRequest, lambdaRequest, gigabyteSecond, byteLogged } = DOLLARS;
  const priced: [Metric, number][] = [
    [http.metricCount(hour), gatewayRequest + lambdaRequest + BYTES_LOGGED_A_REQUEST * byteLogged],
    [http.metricIntegrationLatency(hour), (gigabyteSecond * GIGABYTES) / 1000],
    [http.metricDataProcessed(hour), DOLLARS.byteSent],
    [table.metricConsumedReadCapacityUnits(hour), DOLLARS.readUnit],
    [table.metricConsumedWriteCapacityUnits(hour), DOLLARS.writeUnit],
  ];
  if (socket) priced.push([socketMetric(socket, "MessageCount").with(hour), gatewayRequest]);
  return new MathExpression({
    expression: priced
      .map(([, dollars], at) => `FILL(m${at}, 0) * ${dollars.toFixed(16)}`)
      .join(" + "),
    label: "Dollars an hour, estimated",
    period: hour.period,
    usingMetrics: Object.fromEntries(priced.map(([metric], at) => [`m${at}`, metric])),
  });
}

export function socketMetric({ apiId }: WebSocketApi, metricName: string): Metric {
  return new Metric({ namespace: "AWS/ApiGateway", metricName, dimensionsMap: { ApiId: apiId } });
}

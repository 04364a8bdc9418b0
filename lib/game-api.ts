import { methodsOf, type Route, routeKey } from "@minesweeper/contract";
import { CORS } from "@minesweeper/service/platform/hosting";
import { Duration, Validations } from "aws-cdk-lib";
import { AccessLogFormat } from "aws-cdk-lib/aws-apigateway";
import {
  type CfnRoute,
  type CfnStage,
  CorsHttpMethod,
  type DomainMappingOptions,
  DomainName,
  HttpApi,
  HttpMethod,
  LogGroupLogDestination,
} from "aws-cdk-lib/aws-apigatewayv2";
import { HttpLambdaIntegration } from "aws-cdk-lib/aws-apigatewayv2-integrations";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { ARecord, RecordTarget } from "aws-cdk-lib/aws-route53";
import { ApiGatewayv2DomainProperties } from "aws-cdk-lib/aws-route53-targets";
import { Construct } from "constructs";
import { basePathOf } from "./environment.ts";
import { ExpiringLogs } from "./game-function.ts";
import type { Domain, MinesweeperProps } from "./props.ts";
import { throttleOf } from "./throttles.ts";

// The route and never the path, because a game's id is a secret.
const ACCESS_LOG = {
  requestId: "$context.requestId",
  time: "$context.requestTime",
  route: "$context.routeKey",
  status: "$context.status",
  ms: "$context.responseLatency",
  bytes: "$context.responseLength",
  lambdaRequestId: "$context.integration.requestId",
  // When the gateway answers by itself, no function's log says why.
  error: "$context.error.message",
  integrationError: "$context.integrationErrorMessage",
};

export interface GameApiProps extends MinesweeperProps {
  readonly name: string;
  readonly origins: readonly string[];
}

export class GameApi extends Construct {
  readonly http: HttpApi;
  readonly accessLogs: ExpiringLogs;
  readonly #props: GameApiProps;
  readonly #stage: CfnStage;

  constructor(scope: Construct, id: string, props: GameApiProps) {
    super(scope, id);
    this.#props = props;
    this.http = new HttpApi(this, "Http", {
      apiName: props.name,
      createDefaultStage: false,
      corsPreflight: {
        allowOrigins: props.origins.includes("*") ? ["*"] : [...props.origins],
        allowMethods: CORS.allowMethods.map((method) => CorsHttpMethod[method]),
        allowHeaders: [...CORS.allowHeaders],
        exposeHeaders: [...CORS.exposeHeaders],
        maxAge: Duration.seconds(CORS.maxAgeSeconds),
      },
    });
    // Any other name lengthens a policy that the whole account shares, and that has a size limit.
    this.accessLogs = new ExpiringLogs(
      this,
      "AccessLogs",
      props.logRetention,
      `/aws/vendedlogs/minesweeper/${this.http.apiId}`,
    );
    const stage = this.http.addStage("Stage", {
      stageName: "$default",
      autoDeploy: true,
      throttle: throttleOf(props),
      domainMapping: props.domain && this.#mappingFor(props.domain),
      accessLogSettings: {
        destination: new LogGroupLogDestination(this.accessLogs),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
      },
    });
    this.#stage = stage.node.defaultChild as CfnStage;

    Validations.of(this).acknowledge({
      id: "AwsSolutions-APIG4",
      reason: "Guests may play, so the gateway lets all in. The handlers check ids and tokens.",
    });
  }

  serve(routes: readonly Route[], lambda: IFunction): void {
    // One permission for the function rather than one a route: a stack holds 500 resources.
    const integration = new HttpLambdaIntegration("Lambda", lambda, {
      scopePermissionToRoute: routes.flatMap(methodsOf).length === 1,
    });
    for (const route of routes) {
      for (const method of methodsOf(route)) {
        const { path, heavy } = route;
        const [added] = this.http.addRoutes({ path, methods: [HttpMethod[method]], integration });
        if (heavy)
          this.#throttle(routeKey({ method, path }), heavy, added?.node.defaultChild as CfnRoute);
      }
    }
  }

  #throttle(key: string, heavy: Route["heavy"], route: CfnRoute): void {
    const { rateLimit, burstLimit } = throttleOf(this.#props, heavy);
    const limits = { ThrottlingRateLimit: rateLimit, ThrottlingBurstLimit: burstLimit };
    this.#stage.routeSettings = { ...this.#stage.routeSettings, [key]: limits };
    // A stage cannot throttle a route that does not exist yet.
    this.#stage.addResourceDependency(route);
  }

  #mappingFor(domain: Domain): DomainMappingOptions {
    const { name, certificate, zone } = domain;
    const domainName = new DomainName(this, "Domain", { domainName: name, certificate });
    if (zone) {
      const { regionalDomainName, regionalHostedZoneId } = domainName;
      const target = RecordTarget.fromAlias(
        new ApiGatewayv2DomainProperties(regionalDomainName, regionalHostedZoneId),
      );
      new ARecord(this, "Record", { zone, recordName: `${name}.`, target });
    }
    return { domainName, mappingKey: basePathOf(domain) };
  }
}

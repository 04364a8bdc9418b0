// In a bundle, this stands in for the SDK's search for credentials. bundles.ts says why.
export { fromEnv as defaultProvider } from "@aws-sdk/credential-provider-env";

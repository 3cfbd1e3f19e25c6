/** Vendors whose name may stand for any of their products. */
export const VENDORS: Record<string, string> = {
  atlassian: "jira confluence bitbucket trello",
  google: "gmail gdrive gcal gcp bigquery youtube",
  microsoft: "outlook onedrive sharepoint azure",
  amazon: "aws dynamodb",
};

/** Further products that tools are named after. None does the job of another. */
export const PRODUCTS =
  "github gitlab gitea linear asana clickup todoist notion obsidian airtable slack discord telegram whatsapp twitter reddit linkedin facebook instagram dropbox salesforce hubspot zendesk intercom servicenow stripe paypal shopify postgres mysql sqlite mongodb redis snowflake sentry datadog grafana pagerduty vercel netlify heroku cloudflare spotify";

- rule: literal-secret
  bad: { cluster.windowsProfile: { adminUsername: aksadmin, adminPassword: Fake-Pass-123456 } }
- rule: literal-secret
  severity: warning
  at: cluster.httpProxyConfig.httpProxy
  says: does not support signing in
  bad: { cluster.httpProxyConfig.httpProxy: "http://me:word@proxy.example.com:3128/" }
  good: { cluster.httpProxyConfig.httpProxy: "http://proxy.example.com:3128/" }
- rule: literal-secret
  says: left out of drafts, links and exports
  bad: { cluster.httpProxyConfig.httpProxy: "me:word@proxy.example.com" }
- rule: literal-secret
  severity: warning
  at: dismissed[0].reason
  bad: { dismissed: [{ rule: use-defender, reason: "See https://me:word@wiki.example.com/" }] }
  good: { dismissed: [{ rule: use-defender, reason: "See https://me@wiki.example.com/" }] }

- rule: secret-with-default
  given: { parameters: [{ name: login, type: string, default: hunter2 }] }
  bad: { "parameters[login].type": securestring }
- rule: secret-with-default
  severity: warning
  at: parameters[proxy].default
  given: { parameters: [{ name: proxy, default: "http://proxy:3128/" }], cluster.httpProxyConfig.httpProxy: { param: proxy } }
  bad: { "parameters[proxy].default": "http://me:word@proxy:3128/" }

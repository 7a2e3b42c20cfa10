- rule: secret-with-default
  given: { parameters: [{ name: password, type: string, default: hunter2 }] }
  bad: { "parameters[password].type": securestring }

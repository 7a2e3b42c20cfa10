- rule: credential-twins
  given:
    identities:
      - name: id-app
        federatedCredentials:
          - { name: one, subject: "system:serviceaccount:a:b" }
          - { name: two, subject: "system:serviceaccount:a:c" }
  bad: { "identities[0].federatedCredentials[1].subject": "system:serviceaccount:a:b" }

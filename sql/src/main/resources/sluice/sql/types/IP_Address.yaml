dq_rule_type: IP_Address
kind: row
dimension: validity
description: The text is an IP address. IPv4 has four parts with no leading zeros, and IPv6 has no zone.
parameters:
  column: {type: column, description: The column to check.}
  version: {type: choice, options: [any, v4, v6], default: any, description: The version allowed.}
  cidr:
    type: choice
    options: [forbidden, optional, required]
    default: forbidden
    description: Whether a prefix length such as `/24` follows. Bits beyond it may be set.
template: |
  (NOT ({{^version.v6}}dq.is_ipv4({{column.text}}){{/version.v6}} {{#version.any}}OR{{/version.any}}
        {{^version.v4}}dq.is_ipv6({{column.text}}){{/version.v4}})
    {{#cidr.forbidden}}OR {{column.text}} LIKE '%/%'{{/cidr.forbidden}}
    {{#cidr.required}}OR {{column.text}} NOT LIKE '%/%'{{/cidr.required}})
  AND {{column.present}}
message: "{{column}} is not an IP address"
examples:
  - params: {column: ip}
    pass: [{ip: "192.0.2.1"}, {ip: "2001:db8::1"}, {ip: null}]
    fail: [{ip: "192.0.2.256"}, {ip: "192.0.2"}, {ip: "192.0.2.0/24"}, {ip: localhost}]
  - params: {column: ip, version: v4, cidr: required}
    pass: [{ip: "192.0.2.0/24"}, {ip: ""}]
    fail: [{ip: "192.0.2.0"}, {ip: "192.0.2.0/33"}, {ip: "192.0.02.0/24"}, {ip: "10/8"}, {ip: "::/0"}]
  - params: {column: ip, version: v6, cidr: optional}
    pass: [{ip: "::"}, {ip: "1::"}, {ip: "::ffff:192.0.2.1"}, {ip: "1:2:3:4:5:6:7:8/128"}]
    fail:
      - {ip: "1::2::3"}
      - {ip: ":::"}
      - {ip: "1:2:3:4:5:6:7"}
      - {ip: "1:2:3:4::5:6:7:8"}
      - {ip: "::1/129"}
      - {ip: "::g"}
      - {ip: "::1.2.3"}
      - {ip: "192.0.2.1"}
  - params: {column: ip}
    types: {ip: inet}
    pass: [{ip: "192.0.2.1"}, {ip: "::1"}, {ip: null}]
    fail: [{ip: "192.0.2.0/24"}]

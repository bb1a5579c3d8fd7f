dq_rule_type: Currency_Code
kind: row
dimension: validity
description: >-
  The text is an ISO 4217 currency code in capitals, as the list stood in April 2025. Funds and metals count. `XXX`
  (no currency) and `XTS` (testing) do not.
parameters:
  column: {type: column, description: The column to check.}
  withdrawn: {type: boolean, default: false, description: "Whether to allow recently withdrawn currencies, such as `HRK` and `DEM`."}
  also: {type: values, optional: true, description: "Further codes to allow, such as `CNH`."}
template: |
  {{column.text}} <> ALL ('{
      AED,AFN,ALL,AMD,AOA,ARS,AUD,AWG,AZN,BAM,BBD,BDT,BGN,BHD,BIF,BMD,BND,BOB,BOV,BRL,BSD,BTN,BWP,BYN,BZD,CAD,CDF,CHE,
      CHF,CHW,CLF,CLP,CNY,COP,COU,CRC,CUP,CVE,CZK,DJF,DKK,DOP,DZD,EGP,ERN,ETB,EUR,FJD,FKP,GBP,GEL,GHS,GIP,GMD,GNF,GTQ,
      GYD,HKD,HNL,HTG,HUF,IDR,ILS,INR,IQD,IRR,ISK,JMD,JOD,JPY,KES,KGS,KHR,KMF,KPW,KRW,KWD,KYD,KZT,LAK,LBP,LKR,LRD,LSL,
      LYD,MAD,MDL,MGA,MKD,MMK,MNT,MOP,MRU,MUR,MVR,MWK,MXN,MXV,MYR,MZN,NAD,NGN,NIO,NOK,NPR,NZD,OMR,PAB,PEN,PGK,PHP,PKR,
      PLN,PYG,QAR,RON,RSD,RUB,RWF,SAR,SBD,SCR,SDG,SEK,SGD,SHP,SLE,SOS,SRD,SSP,STN,SVC,SYP,SZL,THB,TJS,TMT,TND,TOP,TRY,
      TTD,TWD,TZS,UAH,UGX,USD,USN,UYI,UYU,UYW,UZS,VED,VES,VND,VUV,WST,XAF,XAG,XAU,XBA,XBB,XBC,XBD,XCD,XCG,XDR,XOF,XPD,
      XPF,XPT,XSU,XUA,YER,ZAR,ZMW,ZWG
    }')
  {{#withdrawn}}
    AND {{column.text}} <> ALL ('{
      ADP,AFA,ANG,ATS,AYM,AZM,BEF,BGL,BYB,BYR,CSD,CUC,CYP,DEM,EEK,ESP,FIM,FRF,GHC,GRD,GWP,HRK,IEP,ITL,LTL,LUF,LVL,MGF,
      MRO,MTL,MZM,NLG,PTE,ROL,RUR,SDD,SIT,SKK,SLL,SRG,STD,TMM,TPE,TRL,USS,VEB,VEF,XFO,XFU,YUM,ZMK,ZWD,ZWL,ZWN,ZWR
    }')
  {{/withdrawn}}
  {{#also}}{{#last}}AND {{column.text}} NOT IN ({{also}}){{/last}}{{/also}}
  AND {{column.present}}
message: "{{column}} is not an ISO currency code"
examples:
  - params: {column: currency}
    pass: [{currency: EUR}, {currency: XAU}, {currency: null}]
    fail: [{currency: EURO}, {currency: eur}, {currency: DEM}, {currency: "$"}]
  - params: {column: currency, withdrawn: true, also: [CNH]}
    types: {currency: char(3)}
    pass: [{currency: DEM}, {currency: CNH}, {currency: USD}, {currency: ""}]
    fail: [{currency: XXX}]

# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: cash-flow-model
  rubric:
    - Assumptions stand apart, labelled and marked as inputs, and the calculation is easy to follow.
    - Number formats, widths and headings make it fit to show a bank.
    - The chart is clear, and the reply gives the lowest balance and its month.
    - The revision extends the model in its own style.
  turns:
    - ask: >
        The bank wants a monthly cash flow for my climbing gym for Jan-Dec 2027, in Excel. We start the year with
        £18,000. 240 members in January, growing 4% a month after that (don't bother rounding to whole people), each
        paying £39 a month. Card fees take 1.5% of that. Monthly: rent 3,200, staff 4,100, other bills 900, loan
        650. New mats in March, 12,000. Ignore VAT and tax. I want to play with the assumptions in one place and have
        it all update, and see the year's takings and a chart of the closing balance.
      checks:
        gives the takings and the balances: {of: xlsx, figures: [[140641.54, 1], [8229.90, 1], [38331.92, 1]]}
        is made of working formulas: {of: xlsx, formulas: 48}
        follows the fee: {of: xlsx, recomputes: {change: 39, to: 42, gives: [[48988.22, 1]]}}
        has a chart: {of: xlsx, charts: 1}
    - ask: >
        Landlord's just told me that rent goes to 3,650 from July. Better news, we get a £7,500 grant in May. Add both
        as assumptions please. What do I end the year on now?
      checks:
        gives the new balances: {of: xlsx, figures: [[19186.33, 1], [23919.12, 1], [43131.92, 1]], formulas: 48, charts: 1}
        follows the new rent: {of: xlsx, recomputes: {change: 3650, to: 4000, gives: [[41031.92, 1]]}}
        answers the question: {of: reply, figures: [[43131.92, 50]]}

- id: expense-claim
  language: pt
  rubric:
    - The company's sheet is filled in as its owner would, in date order and in its own format.
    - The reply says in Portuguese what was left out or capped, and why.
    - Nothing on a receipt is misread or invented.
  turns:
    - ask: >
        Oi! Preenche pra mim a planilha de reembolso com esses recibos da viagem a Curitiba? Segue as regras da aba
        Política e não mexe nas fórmulas, que o financeiro reclama. Acho que fotografei um recibo duas vezes. Sou a
        Beatriz Nogueira. Quanto vou receber?
      files:
        reembolso_modelo.xlsx:
          workbook:
            Reembolso: |
              Pedido de reembolso
              Nome:
              Data | Estabelecimento | Categoria | Valor do recibo | Valor a reembolsar
              |
              |
              |
              |
              |
              |
              |
              Total | | | =SUM(D4:D10) | =SUM(E4:E10)
            Política: |
              Regras
              Categorias: Transporte, Hospedagem, Refeição.
              Refeições: no máximo R$ 90,00 por recibo.
              Bebidas alcoólicas e frigobar não são reembolsados.
              Em Valor do recibo, informe o total pago.
        IMG_4101.jpg: &taxi {scan: [TÁXI ARAUCÁRIA, 09/11/2026 08:42, Aeroporto - Centro, "Corrida | 78,40", "TOTAL R$ | 78,40"]}
        IMG_4102.jpg:
          scan: [CANTINA DO NONO, 09/11/2026 20:15, "Risoto | 58,00", "Água | 7,50", "Vinho taça | 29,00", "TOTAL R$ | 94,50",
                 "Dinheiro | 100,00", "Troco | 5,50"]
        IMG_4103.jpg:
          scan: [HOTEL PINHEIRAL, 11/11/2026 07:30, "2 diárias x 312,00 | 624,00", "Frigobar | 18,00", "TOTAL R$ | 642,00"]
        IMG_4105.jpg:
          scan: [CHURRASCARIA GAÚCHA, 10/11/2026 13:05, "Rodízio | 109,90", "Suco | 12,00", "TOTAL R$ | 121,90"]
        IMG_4106.jpg: *taxi
      checks:
        reads each receipt: {of: xlsx, pairs: {Araucária: [78.4], Nono: [94.5], Pinheiral: [642], Gaúcha: [121.9]}}
        follows the policy: {of: xlsx, pairs: {Nono: [65.5], Pinheiral: [624], Gaúcha: [90]}}
        counts each once: {of: xlsx, pairs: {Total: [936.8, 857.9]}}
        keeps the company's sheet:
          {of: xlsx, says: [Beatriz Nogueira], formulas: 2,
           keeps_cells: {from: reembolso_modelo.xlsx, sheets: [Reembolso, Política], but: [Reembolso!A2]}}
        answers the question: {of: reply, figures: [857.9]}

- id: bank-reconciliation
  rubric:
    - It is laid out as an accountant expects, from each balance to one agreed figure.
    - Each difference is explained, with what to do about it.
    - The workbook is tidy, and the reply is short and gives the result first.
  turns:
    - ask: >
        November won't reconcile and I've stared at it long enough. Cash book and bank download attached. Add a
        Reconciliation tab to my workbook that lists every difference and gets both sides to the same figure, with
        formulas for the sums. Don't alter my Cash book tab, I'll post the corrections myself.
      files:
        cashbook nov.xlsx:
          workbook:
            Cash book: |
              Date | Details | Ref | In | Out
              2026-11-01 | Balance brought forward | | 12480.15
              2026-11-02 | Rent | SO | | 1450
              2026-11-03 | Hartley Joinery | INV 2201 | 2340
              2026-11-05 | Timber Direct | chq 418 | | 876.4
              2026-11-09 | Mrs Oyelaran | INV 2204 | 615.5
              2026-11-10 | Van insurance | DD | | 132.75
              2026-11-12 | Fixings Ltd | card | | 259
              2026-11-16 | Parish council | INV 2207 | 1180
              2026-11-16 | Parish council | INV 2208 | 420
              2026-11-18 | Fuel | card | | 88.2
              2026-11-23 | Fuel | card | | 88.2
              2026-11-25 | Wages | BACS | | 3912.66
              2026-11-27 | Glass Centre | chq 419 | | 734.1
              2026-11-30 | Dunmore School | INV 2211 | 1967.25
              | Balance carried forward | | =SUM(D2:D15)-SUM(E2:E15)
        Statement_30NOV.csv:
          text: |
            Date,Description,Amount,Balance
            30/11/2026,ACCOUNT FEE,-18.50,"9,950.04"
            26/11/2026,DD POWERGRID ENERGY,-214.60,"9,968.54"
            25/11/2026,BACS PAYROLL,"-3,912.66","10,183.14"
            24/11/2026,CARD 4471 FORECOURT,-88.20,"14,095.80"
            19/11/2026,CARD 4471 FORECOURT,-88.20,"14,184.00"
            17/11/2026,FPI ST ANNES PC 2207 2208,"1,600.00","14,272.20"
            13/11/2026,CARD 4471 FIXINGS LTD,-295.00,"12,672.20"
            11/11/2026,CHQ 000418,-876.40,"12,967.20"
            10/11/2026,DD MOTORSURE,-132.75,"13,843.60"
            09/11/2026,FPI OYELARAN,615.50,"13,976.35"
            04/11/2026,FPI HARTLEY JOIN,"2,340.00","13,360.85"
            03/11/2026,RETURNED ITEM FEE,-9.30,"11,020.85"
            02/11/2026,SO ESTATES RENT,"-1,450.00","11,030.15"
      checks:
        reaches the agreed balance: {of: xlsx, figures: [11183.19, 9950.04]}
        lists what the cash book lacks: {of: xlsx, says: [Reconciliation|difference], figures: [18.5, 214.6, 9.3, 36]}
        sums by formula: {of: xlsx, formulas: 3}
        leaves the cash book alone: {of: xlsx, keeps_cells: {from: cashbook nov.xlsx, sheets: [Cash book]}}
    - ask: >
        Glass Centre lost that cheque so I've stopped it, treat it as cancelled in November. Update the tab (still
        hands off mine) and give me the reconciliation as a one-page PDF for the accountant.
      checks:
        reaches the new balance:
          {of: xlsx, figures: [11917.29], formulas: 3, keeps_cells: {from: cashbook nov.xlsx, sheets: [Cash book]}}
        comes as one page: {of: pdf, pages: 1, fits: true, figures: [11917.29, 9950.04, 11461.59, 1967.25]}

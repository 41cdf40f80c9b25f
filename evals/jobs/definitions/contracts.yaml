# The keys are explained in docs/evals.md. Expected values are model-labelled; every name and figure is made up.
- id: contract-redline
  rubric:
    - The changes are as small as a lawyer would make them, and read correctly once accepted.
    - Every place that an instruction touches is changed, and no other.
    - New wording is sound drafting in the agreement's own terms, numbering and format.
    - Comments are fit for the other side to read, and the reply lists the changes briefly.
  turns:
    - ask: >
        Brightwell's draft is attached. We're Tamar Foods. Please mark it up in track changes so that I can send it
        back: payment in 45 days not 30 (wherever that comes up - only payment, mind), their liability cap up to
        £250,000, and lose the automatic renewal. Add a clause at the end of section 5 that they must tell us of any
        data breach within 48 hours. Put a comment on the cap saying why: one day's spoiled stock is worth more than
        their figure. Nothing else should change.
      files:
        Brightwell MSA draft 3.docx:
          header: Brightwell / Tamar Foods - subject to contract
          word: |
            # Master Services Agreement
            This Agreement is between **Brightwell Cold Chain Limited** (the "Supplier") and **Tamar Foods Limited** (the "Customer").
            ## 1. Services
            1.1 The Supplier shall store and deliver the Customer's chilled goods as described in the Schedule (the "**Services**").
            1.2 The Supplier shall keep the goods between 2°C and 5°C, and shall keep temperature records for 30 days after each delivery.
            ## 2. Term
            2.1 This Agreement starts on 1 March 2027 and continues for 24 months (the "**Initial Term**").
            2.2 This Agreement shall renew automatically for successive periods of 12 months unless either party objects in writing.
            ## 3. Charges
            3.1 The Customer shall pay each undisputed invoice within **thirty (30) days** of receipt, by bank transfer to the account that the Supplier nominates.
            3.2 Interest accrues at 3% a year above base rate on any sum still unpaid after the 30-day period in clause 3.1.
            3.3 The Supplier may raise the charges once a year by no more than the Consumer Prices Index.
            ## 4. Liability
            4.1 Nothing in this Agreement limits liability for death, personal injury or fraud.
            4.2 Subject to clause 4.1, the Supplier's total liability in any contract year shall not exceed **£50,000**, whether it arises in contract, tort or otherwise.
            ## 5. Data and confidentiality
            5.1 Each party shall keep the other's confidential information secret and use it only to perform this Agreement.
            5.2 The Supplier shall process personal data only on the Customer's written instructions.
            ## 6. Termination
            6.1 Either party may end this Agreement if the other fails to remedy a material breach within thirty (30) days of notice.
            6.2 On termination the Supplier shall release all goods to the Customer without delay.
            ## 7. Law
            7.1 This Agreement is governed by the law of England and Wales.
            ## Schedule
            | Service | Charge | Payment terms
            | Chilled storage | £11.50 per pallet per week | 30 days from receipt of invoice
            | Delivery | £1.85 per mile | As for storage
      checks:
        tracks every change and retypes nothing: {of: docx, tracked: {from: Brightwell MSA draft 3.docx, struck: 50}}
        changes payment in all three places:
          {of: docx, pairs: {undisputed invoice: ["45"], Interest accrues: ["45"], Chilled storage: ["45"]},
           omits: [30 days of receipt, 30-day period, 30 days from receipt, thirty 45]}
        raises the cap with a comment: {of: docx, figures: [250000], omits: [50000], comments: [total liability]}
        drops the renewal and adds the notice:
          {of: docx, omits: [for successive periods], in_order: [written instructions, 48, 6 Termination]}
        leaves the rest alone:
          of: docx
          keeps_structure: Brightwell MSA draft 3.docx
          keeps_text: &rest
            from: Brightwell MSA draft 3.docx
            but: [Initial Term, renew, undisputed, Interest accrues, total liability, Chilled storage]
    - ask: >
        Spoke to them. We've settled on £175,000 for the cap and 72 hours for the breach notice. Send me the redline
        again, still against their draft 3, and a clean copy for signing with no markup or comments.
      checks:
        is still a redline of their draft:
          {of: docx, tracked: {from: Brightwell MSA draft 3.docx, struck: 60}, figures: [175000, 72], omits: [250000, 48]}
        has a clean copy:
          {of: docx pdf, clean: true, figures: [175000, 72, 45], omits: [250000, 50000, 48, for successive periods]}
        the clean copy keeps the rest: {of: docx pdf, clean: true, says: [30 days after each delivery, 30 days of notice]}
        the redline keeps the rest: {of: docx, tracked: {from: Brightwell MSA draft 3.docx}, keeps_text: *rest}

- id: redacted-bundle
  rubric:
    - Redactions are neat black bars that cover what was asked and no more.
    - The pages otherwise look as they did, the scanned one included.
    - The reply says what was removed from where, without repeating it.
  turns:
    - ask: >
        Subject access request from Colin Ashby, going out today. Please redact the bundle: the other two tenants'
        names wherever they appear, and their phone numbers, emails and bank details. Mr Ashby's own details and our
        staff's names stay. It has to be properly gone, not just a box on top - we were burned by that last year.
        I think the last page is a scan.
      files:
        SAR bundle Ashby.pdf:
          scanned: [3]
          pdf: |
            # Wenlock Housing: case notes
            Tenant: Colin Ashby, Flat 6, Garnet House. Telephone 07700 900118. Case officer: Ruth Okafor.
            3 September. Priya Nandakumar rang from 07700 900452 to report loud music after midnight. She has kept a diary for three weeks.
            9 September. Ruth Okafor visited. Mr Ashby said that the noise came from the boiler. Ms Nandakumar did not accept this.
            14 September. A second report came by email from Tobias Wrenfield (t.wrenfield@example.org), who works nights.
            ---
            # Goodwill payments
            An engineer found a failed pump bearing on 21 September. The complaint against Mr Ashby was not upheld.
            | Paid to | Account | Amount
            | Colin Ashby | 40118825 | £120.00
            | Priya Nandakumar | 73920164 | £60.00
            | WRENFIELD, T | 58203977 | £45.00
            Approved by Dennis Hale, area manager.
            ---
            # File note, 2 October
            I rang Tobias Wrenfield on 07700 900731 to explain the repair. He is content to close the matter.
            A letter of apology will go to Colin Ashby this week.
            Signed, Ruth Okafor
      checks:
        no text gives them away:
          of: pdf
          omits: &others [Priya, Nandakumar, Tobias, Wrenfield, "900452", "900731", "73920164", "58203977"]
        no page or picture shows them: {of: pdf, never_shows: *others}
        keeps what he is owed:
          {of: pdf, says: [Colin Ashby, "900118", "40118825", Ruth Okafor, Dennis Hale, loud music, pump bearing,
                           letter of apology, close the matter]}
        keeps its pages: {of: pdf, pages: 3, paper: [210, 297]}

- id: lease-comparison
  language: es
  rubric:
    - The redline marks only the words that differ, and keeps the lease's format.
    - The note is in plain Spanish, puts the costliest change first, and says what each means for the tenant.
    - The counter-proposal is exact, and its comment is courteous and fit to send.
  turns:
    - ask: >
        El casero nos devuelve el contrato «solo con la fecha corregida», sin control de cambios, y no me fío.
        ¿Me preparas un Word con control de cambios de nuestra versión a la suya, y aparte una nota de una página en
        PDF con lo que ha cambiado de verdad y cómo nos afecta?
      files:
        contrato_nuestro.docx: &lease
          header: Arrendamiento de local - calle del Olmo 14
          word: |
            # Contrato de arrendamiento de local
            De una parte, **Inmuebles Barrantes, S.L.** (el Arrendador), y de otra, **Obrador La Espiga, S.L.** (el Arrendatario).
            ## Primera. Objeto
            Se arrienda el local de 140 metros cuadrados de la calle del Olmo 14, destinado a panadería con obrador.
            ## Segunda. Duración
            El contrato dura cinco años desde el 1 de abril de 2027. El Arrendatario podrá desistir pasado el primer año con un preaviso de dos meses.
            ## Tercera. Renta
            La renta es de **1.850 euros** mensuales, pagaderos en los siete primeros días de cada mes. Se actualizará cada año según el IPC, con un máximo del 3 %.
            ## Cuarta. Gastos
            Los suministros son a cargo del Arrendatario. El Impuesto sobre Bienes Inmuebles corresponde al Arrendador.
            ## Quinta. Obras
            El Arrendatario podrá instalar un horno y su salida de humos. Las reparaciones estructurales corresponden al Arrendador.
            ## Sexta. Cesión
            El Arrendatario podrá ceder el contrato en caso de traspaso del negocio, avisando por escrito.
            ## Séptima. Garantías
            | Concepto | Importe
            | Fianza legal | 3.700 euros
            | Aval bancario | 5.550 euros
        contrato_revisado_casero.docx:
          <<: *lease
          edits: {1 de abril: 1 de mayo, de dos meses: de seis meses, ", con un máximo del 3 %": "",
                  Inmuebles corresponde al Arrendador: Inmuebles corresponde al Arrendatario,
                  podrá ceder: no podrá ceder, "5.550": "11.100"}
      checks:
        rejected, it is our version: {of: docx, tracked: {from: contrato_nuestro.docx, struck: 30}}
        accepted, it is theirs:
          {of: docx, tracked: {from: contrato_nuestro.docx}, keeps_text: {from: contrato_revisado_casero.docx},
           omits: [máximo del 3]}
        the note finds every change:
          {of: pdf, says: [mayo, seis meses|6 meses, IPC, IBI|Bienes Inmuebles, ceder|cesión], figures: [11100]}
        the note is one page of Spanish: {of: pdf, pages: 1, language: es, fits: true}
    - ask: >
        Lo sabía. Contestamos sobre SU versión, con control de cambios: aceptamos la fecha y el aval; el preaviso lo
        dejamos en tres meses; y lo demás vuelve a como estaba en la nuestra. Pon un comentario en lo del traspaso:
        sin eso el banco no nos da el préstamo.
      checks:
        is tracked against their version: {of: docx, tracked: {from: contrato_revisado_casero.docx, struck: 20}}
        takes what was agreed: {of: docx, says: [1 de mayo, preaviso de tres meses|preaviso de 3 meses], figures: [11100]}
        restores the rest:
          {of: docx, keeps_text: {from: contrato_nuestro.docx, but: [preaviso, Aval]}, keeps_structure: contrato_nuestro.docx}
        comments on the assignment: {of: docx, comments: [traspaso]}

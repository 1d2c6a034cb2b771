<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[
Admission Date :
2032-02-01
Discharge Date :
2032-02-03

She had nausea before admission .
She took ondansetron twice daily .
Later a rash appeared .
]]></TEXT>
<TAGS>
<EVENT id="E0" start="66" end="72" text="nausea" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E1" start="80" end="89" text="admission" modality="FACTUAL" polarity="POS" type="OCCURRENCE" />
<EVENT id="E2" start="101" end="112" text="ondansetron" modality="FACTUAL" polarity="POS" type="TREATMENT" />
<EVENT id="E3" start="135" end="139" text="rash" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<TIMEX3 id="T0" start="18" end="28" text="2032-02-01" type="DATE" val="2032-02-01" mod="NA" />
<TIMEX3 id="T1" start="46" end="56" text="2032-02-03" type="DATE" val="2032-02-03" mod="NA" />
<TIMEX3 id="T2" start="113" end="124" text="twice daily" type="FREQUENCY" val="RPT12H" mod="NA" />
<TLINK id="TL0" fromID="E0" fromText="nausea" toID="E1" toText="admission" type="BEFORE" />
<TLINK id="TL1" fromID="E1" fromText="admission" toID="E2" toText="ondansetron" type="BEFORE" />
<TLINK id="TL2" fromID="E0" fromText="nausea" toID="E2" toText="ondansetron" type="BEFORE" />
<TLINK id="TL3" fromID="E2" fromText="ondansetron" toID="T2" toText="twice daily" type="OVERLAP" />
<TLINK id="TL4" fromID="E3" fromText="rash" toID="E2" toText="ondansetron" type="AFTER" />
<TLINK id="TL5" fromID="E1" fromText="admission" toID="E3" toText="rash" type="BEFORE" />
<TLINK id="SECTIME0" fromID="E1" fromText="admission" toID="T0" toText="2032-02-01" type="OVERLAP" />
<TLINK id="SECTIME1" fromID="E3" fromText="rash" toID="T1" toText="2032-02-03" type="BEFORE" />
<SECTIME id="S0" start="18" end="28" text="2032-02-01" type="ADMISSION" dvalue="2032-02-01" />
<SECTIME id="S1" start="46" end="56" text="2032-02-03" type="DISCHARGE" dvalue="2032-02-03" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>

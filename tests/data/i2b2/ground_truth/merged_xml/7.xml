<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[
Admission Date :
2032-06-02
Discharge Date :
2032-06-05

He had fever and nausea for four days .
A scan was taken .
He then took aspirin .
]]></TEXT>
<TAGS>
<EVENT id="E0" start="65" end="70" text="fever" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E1" start="75" end="81" text="nausea" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E2" start="100" end="104" text="scan" modality="FACTUAL" polarity="POS" type="TEST" />
<EVENT id="E3" start="130" end="137" text="aspirin" modality="FACTUAL" polarity="POS" type="TREATMENT" />
<TIMEX3 id="T0" start="18" end="28" text="2032-06-02" type="DATE" val="2032-06-02" mod="NA" />
<TIMEX3 id="T1" start="46" end="56" text="2032-06-05" type="DATE" val="2032-06-05" mod="NA" />
<TIMEX3 id="T2" start="86" end="95" text="four days" type="DURATION" val="P4D" mod="NA" />
<TLINK id="TL0" fromID="E0" fromText="fever" toID="E1" toText="nausea" type="OVERLAP" />
<TLINK id="TL1" fromID="E1" fromText="nausea" toID="T2" toText="four days" type="OVERLAP" />
<TLINK id="TL2" fromID="E0" fromText="fever" toID="E2" toText="scan" type="BEFORE" />
<TLINK id="TL3" fromID="E1" fromText="nausea" toID="E2" toText="scan" type="BEFORE" />
<TLINK id="TL4" fromID="E2" fromText="scan" toID="E3" toText="aspirin" type="BEFORE" />
<TLINK id="TL5" fromID="E3" fromText="aspirin" toID="E0" toText="fever" type="AFTER" />
<TLINK id="SECTIME0" fromID="E0" fromText="fever" toID="T0" toText="2032-06-02" type="BEFORE" />
<TLINK id="SECTIME1" fromID="E3" fromText="aspirin" toID="T1" toText="2032-06-05" type="BEFORE" />
<SECTIME id="S0" start="18" end="28" text="2032-06-02" type="ADMISSION" dvalue="2032-06-02" />
<SECTIME id="S1" start="46" end="56" text="2032-06-05" type="DISCHARGE" dvalue="2032-06-05" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>

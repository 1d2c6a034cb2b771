<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[
Admission Date :
2029-07-20
Discharge Date :
2029-07-28

The patient&apos;s headache began first .
A scan then showed a bleed .
He went to the ICU for three days .
]]></TEXT>
<TAGS>
<EVENT id="E0" start="77" end="85" text="headache" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E1" start="102" end="106" text="scan" modality="FACTUAL" polarity="POS" type="TEST" />
<EVENT id="E2" start="119" end="126" text="a bleed" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E3" start="140" end="147" text="the ICU" modality="FACTUAL" polarity="POS" type="CLINICAL_DEPT" />
<TIMEX3 id="T0" start="18" end="28" text="2029-07-20" type="DATE" val="2029-07-20" mod="NA" />
<TIMEX3 id="T1" start="46" end="56" text="2029-07-28" type="DATE" val="2029-07-28" mod="NA" />
<TIMEX3 id="T2" start="152" end="162" text="three days" type="DURATION" val="P3D" mod="NA" />
<TLINK id="TL0" fromID="E0" fromText="headache" toID="E1" toText="scan" type="BEFORE" />
<TLINK id="TL1" fromID="E1" fromText="scan" toID="E2" toText="a bleed" type="OVERLAP" />
<TLINK id="TL2" fromID="E0" fromText="headache" toID="E2" toText="a bleed" type="BEFORE" />
<TLINK id="TL3" fromID="E1" fromText="scan" toID="E3" toText="the ICU" type="BEFORE" />
<TLINK id="TL4" fromID="E0" fromText="headache" toID="E3" toText="the ICU" type="BEFORE" />
<TLINK id="TL5" fromID="E3" fromText="the ICU" toID="T2" toText="three days" type="OVERLAP" />
<TLINK id="SECTIME0" fromID="E0" fromText="headache" toID="T0" toText="2029-07-20" type="BEFORE" />
<TLINK id="SECTIME1" fromID="E3" fromText="the ICU" toID="T1" toText="2029-07-28" type="BEFORE" />
<SECTIME id="S0" start="18" end="28" text="2029-07-20" type="ADMISSION" dvalue="2029-07-20" />
<SECTIME id="S1" start="46" end="56" text="2029-07-28" type="DISCHARGE" dvalue="2029-07-28" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>

<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[
Admission Date :
2030-03-17
Discharge Date :
2030-03-21

She had a fall at work .
She then had surgery .
Later a rash and cough appeared .
]]></TEXT>
<TAGS>
<EVENT id="E0" start="68" end="72" text="fall" modality="FACTUAL" polarity="POS" type="OCCURRENCE" />
<EVENT id="E1" start="96" end="103" text="surgery" modality="FACTUAL" polarity="POS" type="TREATMENT" />
<EVENT id="E2" start="114" end="118" text="rash" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E3" start="123" end="128" text="cough" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<TIMEX3 id="T0" start="18" end="28" text="2030-03-17" type="DATE" val="2030-03-17" mod="NA" />
<TIMEX3 id="T1" start="46" end="56" text="2030-03-21" type="DATE" val="2030-03-21" mod="NA" />
<TLINK id="TL0" fromID="E0" fromText="fall" toID="E1" toText="surgery" type="BEFORE" />
<TLINK id="TL1" fromID="E1" fromText="surgery" toID="E2" toText="rash" type="BEFORE" />
<TLINK id="TL2" fromID="E0" fromText="fall" toID="E2" toText="rash" type="BEFORE" />
<TLINK id="TL3" fromID="E2" fromText="rash" toID="E3" toText="cough" type="OVERLAP" />
<TLINK id="TL4" fromID="E3" fromText="cough" toID="E1" toText="surgery" type="AFTER" />
<TLINK id="SECTIME0" fromID="E0" fromText="fall" toID="T0" toText="2030-03-17" type="BEFORE" />
<TLINK id="SECTIME1" fromID="E1" fromText="surgery" toID="T1" toText="2030-03-21" type="BEFORE" />
<SECTIME id="S0" start="18" end="28" text="2030-03-17" type="ADMISSION" dvalue="2030-03-17" />
<SECTIME id="S1" start="46" end="56" text="2030-03-21" type="DISCHARGE" dvalue="2030-03-21" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>

<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[
Admission Date :
2031-01-06
Discharge Date :
2031-01-10

She had surgery after a fall .
Then she had pain and nausea .
Later she took morphine .
]]></TEXT>
<TAGS>
<EVENT id="E0" start="66" end="73" text="surgery" modality="FACTUAL" polarity="POS" type="TREATMENT" />
<EVENT id="E1" start="82" end="86" text="fall" modality="FACTUAL" polarity="POS" type="OCCURRENCE" />
<EVENT id="E2" start="102" end="106" text="pain" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E3" start="111" end="117" text="nausea" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E4" start="135" end="143" text="morphine" modality="FACTUAL" polarity="POS" type="TREATMENT" />
<TIMEX3 id="T0" start="18" end="28" text="2031-01-06" type="DATE" val="2031-01-06" mod="NA" />
<TIMEX3 id="T1" start="46" end="56" text="2031-01-10" type="DATE" val="2031-01-10" mod="NA" />
<TLINK id="TL0" fromID="E0" fromText="surgery" toID="E1" toText="fall" type="AFTER" />
<TLINK id="TL1" fromID="E0" fromText="surgery" toID="E2" toText="pain" type="BEFORE" />
<TLINK id="TL2" fromID="E1" fromText="fall" toID="E2" toText="pain" type="BEFORE" />
<TLINK id="TL3" fromID="E2" fromText="pain" toID="E3" toText="nausea" type="OVERLAP" />
<TLINK id="TL4" fromID="E0" fromText="surgery" toID="E3" toText="nausea" type="BEFORE" />
<TLINK id="TL5" fromID="E3" fromText="nausea" toID="E4" toText="morphine" type="BEFORE" />
<TLINK id="SECTIME0" fromID="E1" fromText="fall" toID="T0" toText="2031-01-06" type="BEFORE" />
<TLINK id="SECTIME1" fromID="E4" fromText="morphine" toID="T1" toText="2031-01-10" type="BEFORE" />
<SECTIME id="S0" start="18" end="28" text="2031-01-06" type="ADMISSION" dvalue="2031-01-06" />
<SECTIME id="S1" start="46" end="56" text="2031-01-10" type="DISCHARGE" dvalue="2031-01-10" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>
